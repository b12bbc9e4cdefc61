// Shows a machine's constants and initial values under the component's own fields.
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Stateyard.Editor
{
    [CustomEditor(typeof(MachineComponent), true)]
    sealed class MachineInspector : UnityEditor.Editor
    {
        List<(VariableInfo Variable, InitialValue Declared)> all;

        void OnEnable() => all = InitialValue.AllOf(((MachineComponent)target).CreateMachine());

        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            foreach (var group in all.GroupBy(one => one.Variable.IsConstant).OrderBy(one => !one.Key))
            {
                EditorGUILayout.Space();
                EditorGUILayout.LabelField(group.Key ? "Constants" : "Initial values", EditorStyles.boldLabel);
                foreach (var (variable, declared) in group)
                    DrawRow((MachineComponent)target, variable, declared);
            }
        }

        // The component keeps only the values that differ from the machine's.
        static void DrawRow(MachineComponent component, VariableInfo variable, InitialValue declared)
        {
            bool IsSame(InitialValue one) => one.identity == declared.identity && one.key == declared.key;
            InitialValue value = component.values.Exists(IsSame) ? component.values.Find(IsSame) : declared;
            EditorGUI.BeginChangeCheck();
            value = DrawField(declared.key == "" ? variable.Name : variable.Name + "." + declared.key, variable, value);
            if (!EditorGUI.EndChangeCheck())
                return;
            Undo.RecordObject(component, "Change " + variable.Name);
            component.values.RemoveAll(IsSame);
            if (!value.Equals(declared))
                component.values.Add(value);
            PrefabUtility.RecordPrefabInstancePropertyModifications(component);
        }

        static InitialValue DrawField(string label, VariableInfo variable, InitialValue value)
        {
            switch (variable.Kind)
            {
                case ValueKind.Bool:
                    value.number = EditorGUILayout.Toggle(label, value.number != 0) ? 1 : 0;
                    break;
                case ValueKind.String:
                    value.text = EditorGUILayout.TextField(label, value.text);
                    break;
                case ValueKind.Enum:
                    int position = Mathf.Max(EditorGUILayout.Popup(label, Array.IndexOf(variable.Choices, value.text), variable.Choices), 0);
                    value.number = position;
                    value.text = variable.Choices[position];
                    break;
                default:
                    double typed = variable.Kind == ValueKind.Int ? EditorGUILayout.IntField(label, (int)value.number) : EditorGUILayout.DoubleField(label, value.number);
                    value.number = Math.Min(Math.Max(typed, variable.Min), variable.Max);
                    break;
            }
            return value;
        }
    }
}
