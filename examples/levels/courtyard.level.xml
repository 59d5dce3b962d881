<?xml version="1.0" encoding="UTF-8"?>
<level version="1">
  <sun name="Evening" heading="-42" elevation="29" colour="1 0.83 0.62" intensity="1.15"/>
  <agent name="Guard" speed="2.6"/>
  <agent name="Golem" radius="0.9" height="2.6" climb="0.15" slope="25" speed="1.4"/>
  <layer name="Buildings"/>
  <layer name="Garden"/>
  <layer name="Gameplay"/>
  <layer name="Navigation"/>

  <group name="Ground" layer="Buildings" locked="true">
    <box name="Paving" position="0 -0.75 -2" size="34 1.5 32" material="art/paving.material.xml"/>
    <box name="Road" position="-21 -0.75 2" size="8 1.5 8" material="art/paving.material.xml"/>
  </group>
  <group name="Palace" layer="Buildings">
    <model name="House" file="art/house.glb" position="3 0 -14"/>
    <model name="Tower" file="art/tower.glb" position="-14 0 -13"/>
    <group name="Arcade" position="1 0 -10.3">
      <model file="art/arch.glb" position="-10 0 0"/>
      <model file="art/arch.glb" position="-6 0 0"/>
      <model file="art/arch.glb" position="-2 0 0"/>
      <model file="art/arch.glb" position="2 0 0"/>
      <model file="art/arch.glb" position="6 0 0"/>
      <model file="art/arch.glb" position="10 0 0"/>
    </group>
    <group name="Balcony" position="1 4 -10.15">
      <box name="Deck" position="2 -0.1 -1.75" size="28 0.2 4.2" material="art/paving.material.xml"/>
      <model file="art/balustrade.glb" position="-10 0 0"/>
      <model file="art/balustrade.glb" position="-7 0 0" scale="0.5 1 1"/>
      <model file="art/balustrade.glb" position="-2 0 0"/>
      <model file="art/balustrade.glb" position="2 0 0"/>
      <model file="art/balustrade.glb" position="6 0 0"/>
      <model file="art/balustrade.glb" position="10 0 0"/>
      <model file="art/balustrade.glb" position="15.8 0 -1.85" rotation="0 90 0"/>
    </group>
    <box name="Landing" position="15 1.9 -12" size="4 3.8 4" material="art/stone.material.xml"/>
    <model name="Stairs" file="art/stairs.glb" position="15 0 -9.8"/>
  </group>
  <group name="West wall" position="-16.5 0 2" rotation="0 90 0" layer="Buildings">
    <model name="Gatehouse" file="art/gate.glb" position="0 0 0"/>
    <model file="art/wall.glb" position="10 0 0"/>
    <model file="art/wall.glb" position="6 0 0"/>
    <model file="art/wall.glb" position="-6 0 0"/>
    <model file="art/wall.glb" position="-10 0 0"/>
  </group>
  <group name="Parapet" layer="Buildings">
    <box position="0.5 0.5 13.75" size="33 1 0.5" material="art/stone.material.xml"/>
    <box position="16.75 0.5 2.1" size="0.5 1 7.8" material="art/stone.material.xml"/>
  </group>
  <group name="Terrace" position="13 0 9.75" layer="Buildings">
    <box name="Platform" position="0 0.6 0" size="7.98 1.2 7.5" material="art/paving.material.xml"/>
    <ramp name="Slope" position="-6.49 0.6 2.25" rotation="0 90 0" size="3 1.2 5" material="art/paving.material.xml"/>
    <model file="art/balustrade.glb" position="3.8 1.2 0" rotation="0 90 0" scale="1.87 1 1"/>
  </group>

  <group name="Fountain" position="0 0 1" layer="Garden">
    <model name="Basin" file="art/fountain.glb"/>
    <particles name="Water" file="art/fountain.particles.xml" position="0 2.75 0"/>
    <nav-blocker name="Keep dry" shape="cylinder" position="0 1.5 0" radius="2.9" height="3"/>
  </group>
  <group name="Planting" layer="Garden">
    <model file="art/tree.glb" position="-8 0 -4"/>
    <model file="art/tree.glb" position="8 0 -4" rotation="0 90 0"/>
    <model file="art/tree.glb" position="-8 0 7" rotation="0 180 0"/>
    <model file="art/cypress.glb" position="-14.5 0 -8.3" scale="1.1 1.2 1.1" collides="false"/>
    <model file="art/cypress.glb" position="-14.5 0 12" rotation="0 70 0" collides="false"/>
    <model file="art/cypress.glb" position="-23.8 0 -1" rotation="0 140 0" collides="false"/>
    <model file="art/cypress.glb" position="-23.8 0 5" collides="false"/>
    <model name="Lawn" file="art/bed.glb" position="-2.5 0 9.8" collides="false"/>
  </group>
  <group name="Market" position="-13.6 0 -4.6" rotation="0 90 0" layer="Garden">
    <model name="Stall" file="art/stall.glb"/>
    <actor name="Grocer" file="../models/robot.actor.xml" clip="Wave" position="0.4 0 -0.6" scale="1.25 1.25 1.25"/>
  </group>
  <group name="Stores" position="11 0 1.5" layer="Garden">
    <box name="Crate" position="0 0.55 0" rotation="0 12 0" size="1.1 1.1 1.1" colour="0.45 0.24 0.09"/>
    <box position="0.2 0.55 -1.25" rotation="0 -8 0" size="1.1 1.1 1.1" colour="0.45 0.24 0.09"/>
    <box name="Loose crate" position="0.1 1.5 -0.6" rotation="0 30 0" size="0.8 0.8 0.8" colour="0.55 0.32 0.12" mass="8"/>
    <model file="../models/barrel.glb" position="0.2 0 1.2" scale="1.2 1.2 1.2"/>
  </group>
  <sphere name="Red ball" position="7.8 1.45 12" radius="0.4" colour="0.7 0.07 0.05" mass="2" layer="Garden"/>
  <sphere name="Blue ball" position="5.5 0.3 4.5" radius="0.3" colour="0.05 0.25 0.7" mass="1" layer="Garden"/>

  <group name="Lights" layer="Buildings">
    <prefab name="Gate torch north" file="torch.level.xml" position="-15.5 2 -0.4" rotation="0 90 0"/>
    <prefab name="Gate torch south" file="torch.level.xml" position="-15.5 2 4.4" rotation="0 90 0"/>
    <prefab name="Wall torch" file="torch.level.xml" position="-16 2.2 9" rotation="0 90 0"/>
    <prefab name="Arcade torch west" file="torch.level.xml" position="-3 2.3 -10"/>
    <prefab name="Arcade torch east" file="torch.level.xml" position="5 2.3 -10"/>
    <prefab name="Beacon" file="torch.level.xml" position="-14 5 -10" scale="1.4 1.4 1.4">
      <override target="Glow" property="colour" value="1 0.2 0.08"/>
      <override target="Glow" property="intensity" value="4"/>
    </prefab>
    <light name="Treasure light" kind="spot" position="1 3.6 -11.6" rotation="70 180 0" colour="1 0.75 0.4" intensity="14" range="6" angle="70"/>
  </group>
  <actor name="Sentry" file="stock:models/guard.glb" clip="Idle" position="2 4 -11" layer="Gameplay"/>
  <player-start name="Start" position="3.5 0 9" rotation="0 200 0" agent="Guard" layer="Gameplay"/>
</level>
