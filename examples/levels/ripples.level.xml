<?xml version="1.0" encoding="UTF-8"?>
<!-- Click the water to start a ripple. Play, and the balls fall in; then wade after them, or throw more. -->
<level version="1" view="2.1 1.35 3.3 -0.3 -0.3 -0.2">
  <sun heading="-50" elevation="48" colour="1 0.92 0.78" intensity="1.5"/>
  <water name="Pool" position="0 -0.51 0" size="7 0.78 6" rain="4" fade="1.6"/>
  <group name="Basin">
    <box name="Bottom" position="0 -1.1 0" size="7 0.4 6" material="art/pool-tiles.material.xml"/>
    <box position="0 -0.5 -10" size="34 1 14" material="art/paving.material.xml"/>
    <box position="0 -0.5 8" size="34 1 10" material="art/paving.material.xml"/>
    <box position="-10.25 -0.5 0" size="13.5 1 6" material="art/paving.material.xml"/>
    <box position="10.25 -0.5 0" size="13.5 1 6" material="art/paving.material.xml"/>
    <box name="Step" position="3.1 -0.7 1.8" size="0.8 0.4 2.4" material="art/pool-tiles.material.xml"/>
    <box name="Upper step" position="3.3 -0.35 1.8" size="0.4 0.3 2.4" material="art/pool-tiles.material.xml"/>
  </group>
  <group name="Stepping stones">
    <box position="-2.6 -0.45 0.9" rotation="0 8 0" size="0.65 0.9 0.65" material="art/stone.material.xml"/>
    <box position="-1.8 -0.45 -0.2" rotation="0 30 0" size="0.65 0.9 0.65" material="art/stone.material.xml"/>
    <box position="-1.2 -0.45 -1.4" rotation="0 16 0" size="0.65 0.9 0.65" material="art/stone.material.xml"/>
  </group>
  <group name="Garden">
    <model file="art/arch.glb" position="-4 0 -3.8"/>
    <model file="art/arch.glb" position="0 0 -3.8"/>
    <model file="art/arch.glb" position="4 0 -3.8"/>
    <model file="art/wall.glb" position="-8 0 -3.8"/>
    <model file="art/balustrade.glb" position="-4.4 0 -1.4" rotation="0 90 0"/>
    <model file="art/balustrade.glb" position="-4.4 0 2.6" rotation="0 90 0"/>
    <model file="art/bed.glb" position="-8 0 0" collides="false"/>
    <model file="art/bed.glb" position="-5 0 -8" collides="false"/>
    <model file="art/cypress.glb" position="-4 0 -7" collides="false"/>
    <model file="art/tree.glb" position="1 0 -8"/>
    <model file="art/barrel.glb" position="2 0 -3.3"/>
  </group>
  <sphere name="Red ball" position="0.3 5.1 1.1" radius="0.2" colour="0.75 0.06 0.04" mass="3"/>
  <sphere name="Orange ball" position="0.4 5 -1.3" radius="0.28" colour="0.95 0.25 0.02" mass="6"/>
  <player-start position="2.5 0 4.2" rotation="0 210 0"/>
</level>
