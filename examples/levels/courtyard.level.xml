<?xml version="1.0" encoding="UTF-8"?>
<level version="1" view="11 5 15 -3 3.6 -3">
  <sun name="Evening" heading="-46" elevation="22" colour="1 0.76 0.5" intensity="1.45" ambient="0.9"/>
  <lighting name="Lighting" occlusion="1.8" occlusion-reach="3"/>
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
    <box name="Platform" position="0 0.6 0" size="7.98 1.2 7.5" material="art/stone.material.xml"/>
    <ramp name="Slope" position="-6.49 0.6 2.25" rotation="0 90 0" size="3 1.2 5" material="art/stone.material.xml"/>
    <model file="art/balustrade.glb" position="3.8 1.2 0" rotation="0 90 0" scale="1.87 1 1"/>
    <model file="art/balustrade.glb" position="-0.2 1.2 3.55" scale="1.9 1 1"/>
    <box name="Pedestal" position="2.2 1.5 -2.2" size="1.4 0.6 1.4" material="art/stone.material.xml"/>
    <actor name="Statue" file="art/golem.actor.xml" clip="Idle" position="2.2 1.8 -2.2" rotation="0 -50 0"/>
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
    <model file="art/barrel.glb" position="2.3 0 -1.2"/>
  </group>
  <group name="Stores" position="11 0 1.5" layer="Garden">
    <box name="Crate" position="0 0.55 0" rotation="0 12 0" size="1.1 1.1 1.1" colour="0.45 0.24 0.09"/>
    <box position="0.2 0.55 -1.25" rotation="0 -8 0" size="1.1 1.1 1.1" colour="0.45 0.24 0.09"/>
    <box name="Loose crate" position="0.1 1.5 -0.6" rotation="0 30 0" size="0.8 0.8 0.8" colour="0.55 0.32 0.12" mass="8"/>
    <model file="art/barrel.glb" position="0.2 0 1.2"/>
  </group>
  <sphere name="Red ball" position="8.4 1.5 12" radius="0.4" colour="0.7 0.07 0.05" mass="2" layer="Garden"/>
  <sphere name="Blue ball" position="5.5 0.3 4.5" radius="0.3" colour="0.05 0.25 0.7" mass="1" layer="Garden"/>

  <group name="Lights" layer="Buildings">
    <prefab name="Gate torch north" file="torch.level.xml" position="-15.5 2 -0.4" rotation="0 90 0"/>
    <prefab name="Gate torch south" file="torch.level.xml" position="-15.5 2 4.4" rotation="0 90 0"/>
    <prefab name="Wall torch" file="torch.level.xml" position="-16 2.2 9" rotation="0 90 0"/>
    <prefab name="Arcade torch west" file="torch.level.xml" position="-3 2.3 -10"/>
    <prefab name="Arcade torch east" file="torch.level.xml" position="5 2.3 -10"/>
    <prefab name="Beacon" file="torch.level.xml" position="-14 5 -10" scale="1.4 1.4 1.4">
      <override target="Flame" property="enabled" value="false"/>
      <override target="Glow" property="enabled" value="false"/>
      <override target="Glow" property="colour" value="1 0.2 0.08"/>
      <override target="Glow" property="intensity" value="4"/>
    </prefab>
    <light name="Treasure light" kind="spot" position="-1 3.6 -11.4" rotation="65 180 0" colour="1 0.7 0.3" intensity="16" range="6" angle="70" shadows="true"/>
  </group>

  <group name="The raid" layer="Gameplay">
    <player-start name="Start" position="4 0 9" rotation="0 200 0" agent="Guard"/>
    <actor name="Sentry" file="stock:models/guard.glb" clip="Idle" position="4 4 -10.8"/>
    <treasure name="Chest" position="-1 0 -13.2" scale="1.2 1.2 1.2" gold="300" lock="key" guards="Garrison"/>
    <marker name="Gate" position="-15 0 2"/>
    <marker name="Hoard" position="-1 0 -11.8"/>
    <marker name="Square" position="0 0 -5"/>
    <region name="Gateway" position="-16.5 1.5 2" size="2 3 4" tags="entrance"/>
    <region name="Spray" shape="cylinder" position="0 1 1" radius="4.2" height="2"/>
    <region name="Vault" shape="sphere" position="-1 0.8 -12.4" radius="1.8" script="alarm.lua"/>
    <region name="Bazaar" shape="polygon" position="-13 0 -4.5" height="2.5" corners="-2.5 -3; -2.5 3; 1.5 3; 3 1; 3 -3" tags="shop"/>
    <route name="Round" position="0 0 1" points="5 0 4; 5.5 0 -4; -5.5 0 -3.5; -5 0 4" wait="1"/>
    <spawner name="Patrol" position="5 0 2" agent="Guard" count="2" interval="5" route="Round" tags="watch"/>
    <spawner name="Raiders" position="-21 0 2" agent="Guard" count="3" interval="0.8" spread="1.2" waves="2" wave-interval="10" goal="Hoard"/>
    <spawner name="Ambush" position="-1 4 -12.5" agent="Guard" count="3" interval="0.7" trigger="Gateway" goal="Gate" tags="watch"/>
    <spawner name="Garrison" position="12 1.2 10.5" actor="art/golem.actor.xml" agent="Golem" goal="Square" enabled="false" tags="watch"/>
    <cover name="Behind the crates" position="12.1 0 1.4" rotation="0 -90 0" lean="left"/>
    <cover name="Behind the east tree" position="9.5 0 -4" rotation="0 -90 0" lean="both"/>
  </group>
  <group name="Generated Cover" layer="Gameplay" generated="-6.55 0 -4.73 -90 0 2; -6.55 0 -3.53 -90 0 1; -6.55 0 6.23 -90 0 2; -6.55 0 7.43 -90 0 1">
    <cover position="-6.55 0 -4.73" rotation="0 -90 0" lean="right" generated="-6.55 0 -4.73 -90 0 2"/>
    <cover position="-6.55 0 -3.53" rotation="0 -90 0" lean="left" generated="-6.55 0 -3.53 -90 0 1"/>
    <cover position="-6.55 0 6.23" rotation="0 -90 0" lean="right" generated="-6.55 0 6.23 -90 0 2"/>
    <cover position="-6.55 0 7.43" rotation="0 -90 0" lean="left" generated="-6.55 0 7.43 -90 0 1"/>
  </group>
  <group name="Ways" layer="Navigation">
    <nav-bounds name="Grounds" position="-4 2.5 0" size="42 6 28"/>
    <nav-area name="Keep off the grass" position="-2.5 0.5 9.8" size="6 2 4" cost="8"/>
    <nav-link name="Leap from the balcony" position="-4 4 -10.7" end="0 -4 3" two-way="false" agent="Guard"/>
    <nav-link name="Onto the terrace" position="11 0 5" end="0 1.2 2" agent="Guard"/>
  </group>
  <expect-path name="Raiders reach the chest" from="Raiders" to="Hoard" agent="Guard" max-length="35"/>
  <expect-path name="The ambush takes the short way" from="Ambush" to="Gate" agent="Guard" max-length="30"/>
  <expect-no-path name="The golem cannot climb the stairs" from="Garrison" to="Ambush" agent="Golem"/>
  <expect-cover name="The gate can be held" facing="Gate" count="2" within="15"/>
</level>
