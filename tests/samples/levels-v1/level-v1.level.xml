<level version="1">
  <!-- One of every type. The files of its art need not exist. -->
  <sun heading="30" elevation="50" intensity="1.2"/>
  <agent name="Soldier" radius="0.3" height="1.8" climb="0.4" slope="45" speed="3"/>
  <layer name="Art" locked="true"/>
  <box name="Floor" position="0 -0.5 0" size="40 1 40" colour="#808080"/>
  <ramp position="8 1 8" size="2 2 5"/>
  <sphere name="Ball" position="0 5 0" radius="0.25" mass="1" velocity="1 0 0"/>
  <group name="Props" position="3 0 0" layer="Art">
    <model file="ruin.glb" rotation="0 90 0" scale="2 2 2" collides="false"/>
    <actor file="guard.actor.xml" clip="Idle"/>
    <particles file="fire.particles.xml" enabled="false"/>
    <prefab name="Lamp" file="lamp.level.xml" position="0 0 -1">
      <override target="Bulb" property="intensity" value="4"/>
    </prefab>
  </group>
  <player-start position="0 0 10" rotation="0 180 0"/>
  <marker name="Exit" position="10 0 0" tags="goal east" id="5f2c9a01d3e4"/>
  <region name="Yard" shape="polygon" height="3" corners="0 0; 6 0; 6 2; 2 2; 0 6" script="yard.lua"/>
  <route name="Round" points="0 0 0; 4 0 0; 4 0 4" loop="false" wait="1"/>
  <spawner name="Wave" position="-10 0 0" agent="Soldier" count="3" interval="1" spread="1" waves="2" trigger="Yard"
           route="Round" goal="5f2c9a01d3e4"/>
  <cover position="2 0 -4" height="stand" lean="left"/>
  <nav-area shape="cylinder" position="-5 0 5" radius="2" height="2" cost="5"/>
  <nav-blocker shape="sphere" position="-5 0 -5" radius="1" agent="Soldier"/>
  <nav-link position="8 2 10" end="0 -2 2" two-way="false"/>
  <nav-bounds size="40 10 40"/>
  <pickup name="Coin" position="1 1 1" worth="5" opens="Yard"/>
  <expect-path from="Wave" to="Exit" agent="Soldier" max-length="30"/>
  <expect-no-path from="Wave" to="Lamp/Bulb"/>
  <expect-cover facing="Exit" count="1" within="20"/>
</level>
