<?xml version="1.0" encoding="UTF-8"?>
<level version="1">
  <sun name="Sun" heading="-50" elevation="42"/>
  <lighting name="Lighting" occlusion="1"/>
  <agent name="Soldier"/>
  <box name="Floor" position="0 -0.5 0" size="24 1 24" colour="0.36 0.37 0.39"/>
  <group name="Walls">
    <box name="North wall" position="0 2 -11.75" size="24 4 0.5" colour="0.66 0.64 0.6"/>
    <box name="West wall" position="-11.75 2 0.25" size="0.5 4 23.5" colour="0.66 0.64 0.6"/>
    <box name="Gate left" position="-6.75 1.5 3.75" size="9.5 3 0.5" colour="0.66 0.64 0.6"/>
    <box name="Gate right" position="4.5 1.5 3.75" size="5 3 0.5" colour="0.66 0.64 0.6"/>
    <box name="Parapet" position="9.5 0.5 3.75" size="5 1 0.5" colour="0.66 0.64 0.6"/>
    <box name="Left post" position="-2 2 3.75" size="1 4 1" colour="0.85 0.33 0.08"/>
    <box name="Right post" position="2 2 3.75" size="1 4 1" colour="0.85 0.33 0.08"/>
    <box name="Lintel" position="0 3.5 3.75" size="3 1 1" colour="0.85 0.33 0.08"/>
  </group>
  <box name="Lookout" position="-7.75 1 -8.25" size="7.5 2 6.5" colour="0.16 0.36 0.58"/>
  <ramp name="Ramp" position="-1 1 -9.5" rotation="0 -90 0" size="4 2 6" colour="0.16 0.36 0.58"/>
  <box name="Low cover" position="4.5 0.5 -2.5" size="3 1 1" colour="0.85 0.6 0.12"/>
  <box name="Crate" position="-4 0.75 -1" rotation="0 20 0" size="1.5 1.5 1.5" colour="0.85 0.6 0.12"/>
  <box name="Pillar" position="8 1.5 -7" size="2 3 2" colour="0.66 0.64 0.6"/>
  <sphere name="Ball" position="5 0.5 8" radius="0.5" mass="3" colour="0.75 0.1 0.08"/>
  <player-start name="Start" position="0 0 10" rotation="0 180 0"/>
  <region name="Gateway" position="0 1.5 3.75" size="3 3 2"/>
  <marker name="Yard" position="0 0 -1"/>
  <spawner name="Scout" position="-8 0 8" agent="Soldier" goal="Yard"/>
  <spawner name="Ambush" position="-8 2 -8" agent="Soldier" count="4" interval="0.6" spread="1.5" trigger="Gateway" goal="Yard"/>
  <expect-path name="The ambush reaches the yard" from="Ambush" to="Yard" agent="Soldier" max-length="25"/>
</level>
