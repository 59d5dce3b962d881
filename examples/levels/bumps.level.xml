<?xml version="1.0" encoding="UTF-8"?>
<level version="1" view="0 1.35 2.85 0 0.5 0">
  <!-- One height map at one depth, drawn three ways. Turn the sun, or look along the wall, to compare them. -->
  <sun name="Raking sun" heading="-77" elevation="17" colour="1 0.86 0.66" intensity="3.2" ambient="0.45"/>
  <box name="Ground" position="0 -0.27 0" size="30 0.5 30" material="art/dark-marble.material.xml"/>
  <box name="Wall" position="0 1.5 -0.27" size="14 3.04 0.5" material="art/dark-marble.material.xml"/>
  <group name="Normal map" position="-0.75 0 0">
    <box name="Panel" position="0 0.55 -0.05" size="0.7 1.1 0.1" material="art/baked-cobbles.material.xml"/>
    <box name="Paving" position="0 -0.05 0.3" size="0.7 0.1 0.6" material="art/baked-cobbles.material.xml"/>
    <text name="Label" text="Normal map" position="0 1.2 0" size="0.085" colour="#fff2dc"/>
  </group>
  <group name="Relief" position="0 0 0">
    <box name="Panel" position="0 0.55 -0.05" size="0.7 1.1 0.1" material="../materials/relief.material.xml"/>
    <box name="Paving" position="0 -0.05 0.3" size="0.7 0.1 0.6" material="../materials/relief.material.xml"/>
    <text name="Label" text="Relief" position="0 1.2 0" size="0.085" colour="#fff2dc"/>
  </group>
  <group name="Surface gradient" position="0.75 0 0">
    <box name="Panel" position="0 0.55 -0.05" size="0.7 1.1 0.1" material="../materials/surface-gradient.material.xml"/>
    <box name="Paving" position="0 -0.05 0.3" size="0.7 0.1 0.6" material="../materials/surface-gradient.material.xml"/>
    <text name="Label" text="Surface gradient" position="0 1.2 0" size="0.085" colour="#fff2dc"/>
  </group>
</level>
