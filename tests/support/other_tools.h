// Small files in the forms that other tools write, for the tests of the imports and as seeds for fuzzing.
#pragma once

#include <string_view>

namespace stateyard::test {

constexpr std::string_view mermaidPlayer = R"~(---
title: Player
---
stateDiagram-v2
    direction LR
    %% A comment.
    state "On the ground" as Ground
    state landed <<choice>>
    [*] --> Ground
    Ground : entry / jumps = 0
    Ground --> Air : jump [stamina > 10] / jumps += 1
    state Air {
        [*] --> Rising
        Rising --> Falling : after 500 ms
        --
        [*] --> Unarmed
        Unarmed --> Armed:::red : draw / play sound
    }
    Air --> landed : land
    landed --> Ground : [else]
    landed --> Dead : if speed > 20
    Dead --> [*]
    note right of Air
        No steering &amp; no #quot;dash#quot;.
    end note
    classDef red fill:#f00
)~";

constexpr std::string_view plantUmlRadio = R"~(@startuml Radio
skinparam state {
  BackgroundColor<<dark>> 545454
}
/' A comment
   of two lines. '/
state Off <<dark>>
state "Turned on" as On #ff8800 {
  [*] -> Music
  Music -right-> News : tune
  Music <-[#red,dashed]- News : tune
  note on link : The dial goes round.
  News : exit / heard++
  News : Every hour.
}
[*] --> Off
Off --> On[H] : power [battery > 0 and not broken]
On --> Off : power / radio.beep()
state both <<fork>>
state ready <<join>>
state Check {
  state Left {
    [*] --> L1
    L1 --> L2 : left
  }
  ||
  state Right {
    [*] --> R1
    R1 --> R2 : right
  }
}
Off --> both : test
both --> L1
both --> R2
L2 --> ready
R2 --> ready
ready --> Off
note left of Off : Silent.
!include other.iuml
@enduml
)~";

constexpr std::string_view unityKnight = R"~(%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!91 &9100000
AnimatorController:
  m_Name: Knight
  m_AnimatorParameters:
  - {m_Name: Move Speed, m_Type: 1, m_DefaultFloat: 0}
  - {m_Name: Weapon, m_Type: 3, m_DefaultInt: 1}
  - {m_Name: Attack, m_Type: 9}
  - {m_Name: Die, m_Type: 9}
  - {m_Name: Blink, m_Type: 4, m_DefaultBool: 0}
  m_AnimatorLayers:
  - {m_Name: Body, m_StateMachine: {fileID: 10}, m_SyncedLayerIndex: -1}
  - {m_Name: Face, m_StateMachine: {fileID: 30}, m_SyncedLayerIndex: -1}
--- !u!1107 &10
AnimatorStateMachine:
  m_Name: Body
  m_ChildStates:
  - {m_State: {fileID: 12}, m_Position: {x: 500, y: 0, z: 0}}
  - {m_State: {fileID: -11}, m_Position: {x: 200, y: 0, z: 0}}
  - {m_State: {fileID: 13}, m_Position: {x: 500, y: 100, z: 0}}
  m_ChildStateMachines:
  - {m_StateMachine: {fileID: 20}, m_Position: {x: 200, y: 100, z: 0}}
  m_AnyStateTransitions:
  - {fileID: 103}
  m_StateMachineTransitions:
  - first: {fileID: 20}
    second:
    - {fileID: 107}
  m_DefaultState: {fileID: -11}
--- !u!1102 &-11
AnimatorState:
  m_Name: Idle
  m_Transitions: [{fileID: 101}, {fileID: 102}, {fileID: 109}]
--- !u!1102 &12
AnimatorState:
  m_Name: Run
--- !u!1102 &13
AnimatorState:
  m_Name: Dead
--- !u!1107 &20
AnimatorStateMachine:
  m_Name: Fight
  m_ChildStates:
  - {m_State: {fileID: 21}, m_Position: {x: 0, y: 0, z: 0}}
  - {m_State: {fileID: 22}, m_Position: {x: 0, y: 80, z: 0}}
  m_EntryTransitions: [{fileID: 104}]
  m_EntryPosition: {x: -200, y: 0, z: 0}
  m_ExitPosition: {x: 300, y: 0, z: 0}
  m_DefaultState: {fileID: 21}
--- !u!1102 &21
AnimatorState:
  m_Name: Punch
  m_Speed: 2
  m_Transitions: [{fileID: 106}, {fileID: 105}]
--- !u!1102 &22
AnimatorState:
  m_Name: Slash
--- !u!1107 &30
AnimatorStateMachine:
  m_Name: Face
  m_ChildStates:
  - {m_State: {fileID: 31}, m_Position: {x: 0, y: 0, z: 0}}
  - {m_State: {fileID: 32}, m_Position: {x: 300, y: 0, z: 0}}
  m_AnyStateTransitions: [{fileID: 108}]
  m_DefaultState: {fileID: 31}
--- !u!1102 &31
AnimatorState:
  m_Name: Open
--- !u!1102 &32
AnimatorState:
  m_Name: Shut
--- !u!1102 &40
AnimatorState:
  m_Name: Deleted
--- !u!1101 &101
AnimatorStateTransition:
  m_Conditions: [{m_ConditionMode: 3, m_ConditionEvent: Move Speed, m_EventTreshold: 0.1}]
  m_DstState: {fileID: 12}
--- !u!1101 &102
AnimatorStateTransition:
  m_Conditions: [{m_ConditionMode: 1, m_ConditionEvent: Attack}]
  m_DstStateMachine: {fileID: 20}
  m_DstState: {fileID: 0}
--- !u!1101 &103
AnimatorStateTransition:
  m_Conditions: [{m_ConditionMode: 1, m_ConditionEvent: Die}]
  m_DstState: {fileID: 13}
  m_CanTransitionToSelf: 0
--- !u!1109 &104
AnimatorTransition:
  m_Conditions: [{m_ConditionMode: 6, m_ConditionEvent: Weapon, m_EventTreshold: 2}]
  m_DstState: {fileID: 22}
--- !u!1101 &105
AnimatorStateTransition:
  m_Conditions: []
  m_IsExit: 1
  m_ExitTime: 1
  m_HasExitTime: 1
--- !u!1101 &106
AnimatorStateTransition:
  m_Conditions: [{m_ConditionMode: 1, m_ConditionEvent: Attack}]
  m_DstState: {fileID: 22}
  m_ExitTime: 0.8
  m_HasExitTime: 1
--- !u!1109 &107
AnimatorTransition:
  m_Conditions: [{m_ConditionMode: 7, m_ConditionEvent: Weapon, m_EventTreshold: 1}]
  m_DstState: {fileID: 13}
--- !u!1101 &108
AnimatorStateTransition:
  m_Conditions: [{m_ConditionMode: 1, m_ConditionEvent: Blink}]
  m_DstState: {fileID: 32}
--- !u!1101 &109
AnimatorStateTransition:
  m_Conditions: []
  m_DstState: {fileID: 13}
  m_Mute: 1
)~";

constexpr std::string_view godotChest = R"~([gd_scene load_steps=9 format=3]

[ext_resource type="Script" path="res://addons/godot_state_charts/state_chart.gd" id="1_a"]
[ext_resource type="Script" path="res://addons/godot_state_charts/compound_state.gd" id="2_a"]
[ext_resource type="Script" path="res://addons/godot_state_charts/atomic_state.gd" id="3_a"]
[ext_resource type="Script" path="res://addons/godot_state_charts/transition.gd" id="4_a"]
[ext_resource type="Script" path="res://addons/godot_state_charts/expression_guard.gd" id="5_a"]
[ext_resource type="Script" path="res://addons/godot_state_charts/all_of_guard.gd" id="6_a"]
[ext_resource type="Script" path="res://addons/godot_state_charts/not_guard.gd" id="7_a"]
[ext_resource type="Script" path="res://addons/godot_state_charts/state_is_active_guard.gd" id="8_a"]

[sub_resource type="Resource" id="keys"]
script = ExtResource("5_a")
expression = "keys > 0 or is_master"

[sub_resource type="Resource" id="open"]
script = ExtResource("8_a")
state = NodePath("../../Open")

[sub_resource type="Resource" id="not_open"]
script = ExtResource("7_a")
guard = SubResource("open")

[sub_resource type="Resource" id="both"]
script = ExtResource("6_a")
guards = Array[ExtResource("9_a")]([SubResource("keys"), SubResource("not_open")])

[node name="Chest" type="Node2D" groups=["loot"]]
polygon = PackedVector2Array(0, 0, 1.5, -2e+03)

[node name="StateChart" type="Node" parent="."]
script = ExtResource("1_a")
initial_expression_properties = {
&"keys": 0
}

[node name="Lid" type="Node" parent="StateChart"]
script = ExtResource("2_a")
initial_state = NodePath("Shut")

[node name="Open" type="Node" parent="StateChart/Lid"]
editor_description = "It says \"creak\".
Then it shuts."
script = ExtResource("3_a")

[node name="Shut again" type="Node" parent="StateChart/Lid/Open"]
script = ExtResource("4_a")
to = NodePath("../../Shut")
delay_in_seconds = "3"

[node name="Shut" type="Node" parent="StateChart/Lid"]
script = ExtResource("3_a")

[node name="On unlock" type="Node" parent="StateChart/Lid/Shut"]
script = ExtResource("4_a")
to = NodePath("../../Open")
event = &"unlock"
guard = SubResource("both")
delay_in_seconds = "0.5"

[connection signal="state_entered" from="StateChart/Lid/Open" to="." method="_on_open"]
)~";

constexpr std::string_view godotAnimation = R"~([gd_scene format=3]

[sub_resource type="Animation" id="swing"]
length = 0.4

[sub_resource type="AnimationLibrary" id="library"]
_data = {
&"swing": SubResource("swing")
}

[sub_resource type="AnimationNodeAnimation" id="a"]
animation = &"idle"

[sub_resource type="AnimationNodeAnimation" id="b"]
animation = &"swing"

[sub_resource type="AnimationNodeStateMachineTransition" id="auto"]
advance_mode = 2

[sub_resource type="AnimationNodeStateMachineTransition" id="travel"]

[sub_resource type="AnimationNodeStateMachineTransition" id="after"]
switch_mode = 2
advance_mode = 2

[sub_resource type="AnimationNodeStateMachineTransition" id="dying"]
advance_mode = 2
advance_condition = &"hit"
advance_expression = "health <= 0"

[sub_resource type="AnimationNodeStateMachine" id="machine"]
states/Attack/node = SubResource("b")
states/Attack/position = Vector2(600, 100)
states/Idle/node = SubResource("a")
states/Idle/position = Vector2(400, 100)
transitions = ["Start", "Idle", SubResource("auto"), "Idle", "Attack", SubResource("travel"), "Attack", "Idle", SubResource("after"), "Idle", "End", SubResource("dying")]

[node name="Tree" type="AnimationTree"]
tree_root = SubResource("machine")
)~";

constexpr std::string_view godot3Animation = R"~([gd_scene load_steps=5 format=2]

[sub_resource type="AnimationNodeAnimation" id=1]
animation = "idle"

[sub_resource type="AnimationNodeStateMachineTransition" id=2]
advance_condition = "moving"

[sub_resource type="AnimationNodeStateMachine" id=3]
states/run/node = SubResource( 1 )
states/run/position = Vector2( 500, 90 )
states/idle/node = SubResource( 1 )
states/idle/position = Vector2( 200, 90 )
transitions = [ "idle", "run", SubResource( 2 ) ]
start_node = "idle"

[node name="Tree" type="AnimationTree"]
tree_root = SubResource( 3 )
)~";

} // namespace stateyard::test
