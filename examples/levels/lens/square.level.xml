<?xml version="1.0" encoding="UTF-8"?>
<!-- A prefab: the scenery that the examples of post effects share. -->
<level version="1" view="7 2 9 -2 2 -4">
  <box name="Paving" position="0 -0.5 0" size="70 1 70" material="../art/paving.material.xml"/>
  <player-start name="Start" position="3 0 12" rotation="0 195 0"/>
  <model name="House" file="../art/house.glb" position="3 0 -14"/>
  <model name="Tower" file="../art/tower.glb" position="-14 0 -13"/>
  <group name="Arcade" position="1 0 -10.3">
    <model file="../art/arch.glb" position="-10 0 0"/>
    <model file="../art/balustrade.glb" position="-10 4 0.15"/>
    <model file="../art/arch.glb" position="-6 0 0"/>
    <model file="../art/balustrade.glb" position="-6 4 0.15"/>
    <model file="../art/arch.glb" position="-2 0 0"/>
    <model file="../art/balustrade.glb" position="-2 4 0.15"/>
    <model file="../art/arch.glb" position="2 0 0"/>
    <model file="../art/balustrade.glb" position="2 4 0.15"/>
    <model file="../art/arch.glb" position="6 0 0"/>
    <model file="../art/balustrade.glb" position="6 4 0.15"/>
    <model file="../art/arch.glb" position="10 0 0"/>
    <model file="../art/balustrade.glb" position="10 4 0.15"/>
    <model file="../art/arch.glb" position="14 0 0"/>
    <model file="../art/balustrade.glb" position="14 4 0.15"/>
    <box name="Deck" position="2 3.9 -1.6" size="28 0.2 4.2" material="../art/paving.material.xml"/>
  </group>
  <group name="West wall" position="-16.5 0 2" rotation="0 90 0">
    <model name="Gatehouse" file="../art/gate.glb"/>
    <model file="../art/wall.glb" position="10 0 0"/>
    <model file="../art/wall.glb" position="6 0 0"/>
    <model file="../art/wall.glb" position="-6 0 0"/>
    <model file="../art/wall.glb" position="-10 0 0"/>
    <model file="../art/wall.glb" position="-14 0 0"/>
    <model file="../art/wall.glb" position="-18 0 0"/>
  </group>
  <group name="Planting">
    <model file="../art/tree.glb" position="-8 0 -4"/>
    <model file="../art/tree.glb" position="8 0 -4" rotation="0 90 0"/>
    <model file="../art/tree.glb" position="-9 0 8" rotation="0 180 0"/>
    <model file="../art/cypress.glb" position="-14.5 0 -8.3" scale="1.1 1.2 1.1"/>
    <model file="../art/cypress.glb" position="-23.8 0 -1" rotation="0 140 0"/>
    <model file="../art/cypress.glb" position="-23.8 0 5"/>
  </group>
  <group name="Market" position="-13.6 0 -4.6" rotation="0 90 0">
    <model name="Stall" file="../art/stall.glb"/>
    <model file="../art/barrel.glb" position="2.3 0 -1.2"/>
  </group>
  <model name="Chest" file="../art/chest.glb" position="-1 0 -12.8" scale="1.2 1.2 1.2"/>
  <group name="Torches">
    <prefab file="../torch.level.xml" position="-15.5 2 -0.4" rotation="0 90 0"/>
    <prefab file="../torch.level.xml" position="-15.5 2 4.4" rotation="0 90 0"/>
    <prefab file="../torch.level.xml" position="-7 2.3 -10"/>
    <prefab file="../torch.level.xml" position="-3 2.3 -10"/>
    <prefab file="../torch.level.xml" position="1 2.3 -10"/>
    <prefab file="../torch.level.xml" position="5 2.3 -10"/>
  </group>
</level>
