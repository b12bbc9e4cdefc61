cmake_minimum_required(VERSION 3.25)
project(GeneratedNpc LANGUAGES CXX)

find_package(Stateyard 0.2 REQUIRED)
add_executable(npc npc.cpp)
stateyard_generate(npc ../npc.machine.json)
