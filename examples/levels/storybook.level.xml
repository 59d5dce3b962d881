<?xml version="1.0" encoding="UTF-8"?>
<!-- Press F5 and walk in through the gate: the garden's region blends in a drawing. Then try the fountain's water. -->
<level version="1" view="8.2 2.5 10.4 -1.6 3.2 -3">
  <sun name="Afternoon" heading="-50" elevation="34" colour="1 0.88 0.68" intensity="1.25" ambient="1.1"/>
  <post name="Bloom" effect="stock:effects/post/bloom.fx"/>
  <post name="Storybook" effect="../effects/ink-and-wash.fx" region="Garden" blend="5" fade-in="1.5" fade-out="1"/>
  <post name="Fever" effect="stock:effects/post/infected.fx" enabled="false" fade-in="2" fade-out="4"/>

  <player-start name="Start" position="-25 0 2" rotation="0 90 0"/>
  <region name="Garden" position="1 4 -1" size="30 10 28" hidden="true"/>
  <region name="Bad water" shape="cylinder" position="0 1 1" radius="3.8" height="2" script="bad-water.lua" hidden="true"/>

  <group name="Ground">
    <box name="Paving" position="0 -0.75 -2" size="34 1.5 32" material="art/paving.material.xml"/>
    <box name="Road" position="-23 -0.75 2" size="12 1.5 8" material="art/paving.material.xml"/>
  </group>
  <group name="Palace">
    <model name="House" file="art/house.glb" position="3 0 -14"/>
    <model name="Tower" file="art/tower.glb" position="-14 0 -13"/>
    <model file="art/arch.glb" position="-9 0 -10.3"/>
    <model file="art/arch.glb" position="-5 0 -10.3"/>
    <model file="art/arch.glb" position="-1 0 -10.3"/>
    <model file="art/arch.glb" position="3 0 -10.3"/>
    <model file="art/arch.glb" position="7 0 -10.3"/>
    <model file="art/arch.glb" position="11 0 -10.3"/>
    <box name="Deck" position="1 3.9 -11.9" size="24 0.2 4.2" material="art/paving.material.xml"/>
    <model file="art/balustrade.glb" position="-9 4 -10.15"/>
    <model file="art/balustrade.glb" position="-5 4 -10.15"/>
    <model file="art/balustrade.glb" position="-1 4 -10.15"/>
    <model file="art/balustrade.glb" position="3 4 -10.15"/>
    <model file="art/balustrade.glb" position="7 4 -10.15"/>
    <model file="art/balustrade.glb" position="11 4 -10.15"/>
  </group>
  <group name="West wall" position="-16.5 0 2" rotation="0 90 0">
    <model name="Gatehouse" file="art/gate.glb"/>
    <model file="art/wall.glb" position="10 0 0"/>
    <model file="art/wall.glb" position="6 0 0"/>
    <model file="art/wall.glb" position="-6 0 0"/>
    <model file="art/wall.glb" position="-10 0 0"/>
  </group>
  <group name="East wall" position="16.5 0 0" rotation="0 -90 0">
    <model file="art/wall.glb" position="-12 0 0"/>
    <model file="art/wall.glb" position="-8 0 0"/>
    <model file="art/wall.glb" position="-4 0 0"/>
    <model file="art/wall.glb" position="0 0 0"/>
    <model file="art/wall.glb" position="4 0 0"/>
    <model file="art/wall.glb" position="8 0 0"/>
    <model file="art/wall.glb" position="12 0 0"/>
  </group>
  <box name="Parapet" position="0 0.5 13.75" size="33 1 0.5" material="art/stone.material.xml"/>
  <group name="Planting">
    <model name="Fountain" file="art/fountain.glb" position="0 0 1"/>
    <particles name="Spray" file="art/fountain.particles.xml" position="0 2.75 1"/>
    <model file="art/tree.glb" position="-8 0 -4"/>
    <model file="art/tree.glb" position="7 0 -4" rotation="0 90 0"/>
    <model file="art/tree.glb" position="-8 0 7" rotation="0 180 0"/>
    <model file="art/cypress.glb" position="-14.5 0 -8.3" scale="1.1 1.2 1.1" collides="false"/>
    <model file="art/cypress.glb" position="-23.8 0 -1" rotation="0 140 0" collides="false"/>
    <model file="art/cypress.glb" position="-23.8 0 5" collides="false"/>
    <model name="Stall" file="art/stall.glb" position="-13.6 0 -4.6" rotation="0 90 0"/>
    <model file="art/barrel.glb" position="5.4 0 1.2"/>
    <model file="art/barrel.glb" position="6.2 0 0.6" rotation="0 40 0"/>
  </group>
</level>
