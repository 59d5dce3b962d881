<?xml version="1.0" encoding="UTF-8"?>
<!-- A prefab: one arm of the spiral in lights.level.xml, with the arch that it leads to. -->
<level version="1">
  <group position="0.00 0.3 3.30">
    <light colour="1 0.55 0.12" intensity="0.55" range="1.6"/>
    <sphere radius="0.075" material="../../effects/lantern.fx" collides="false"/>
  </group>
  <group position="0.38 0.75 4.48">
    <light colour="1 0.3 0.04" intensity="0.72" range="1.8"/>
    <sphere radius="0.075" material="../../effects/lantern.fx" collides="false"/>
  </group>
  <group position="0.96 0.35 5.62">
    <light colour="1 0.1 0.04" intensity="0.89" range="1.9"/>
    <sphere radius="0.075" material="../../effects/lantern.fx" collides="false"/>
  </group>
  <group position="1.74 0.9 6.68">
    <light colour="1 0.04 0.2" intensity="1.1" range="2.1"/>
    <sphere radius="0.075" material="../../effects/lantern.fx" collides="false"/>
  </group>
  <group position="2.70 0.3 7.64">
    <light colour="0.9 0.05 0.6" intensity="1.2" range="2.3"/>
    <sphere radius="0.075" material="../../effects/lantern.fx" collides="false"/>
  </group>
  <group position="3.83 0.75 8.47">
    <light colour="0.5 0.08 1" intensity="1.4" range="2.5"/>
    <sphere radius="0.075" material="../../effects/lantern.fx" collides="false"/>
  </group>
  <group position="5.13 0.35 9.16">
    <light colour="0.16 0.16 1" intensity="1.6" range="2.6"/>
    <sphere radius="0.075" material="../../effects/lantern.fx" collides="false"/>
  </group>
  <group position="6.56 0.9 9.69">
    <light colour="0.04 0.42 1" intensity="1.7" range="2.8"/>
    <sphere radius="0.075" material="../../effects/lantern.fx" collides="false"/>
  </group>
  <group position="8.11 0.3 10.03">
    <light colour="0.02 0.8 0.8" intensity="1.9" range="3"/>
    <sphere radius="0.075" material="../../effects/lantern.fx" collides="false"/>
  </group>
  <group position="9.76 0.75 10.17">
    <light colour="0.1 1 0.35" intensity="2.1" range="3.1"/>
    <sphere radius="0.075" material="../../effects/lantern.fx" collides="false"/>
  </group>
  <sphere position="2.05 0.35 5.64" radius="0.35" material="pearl.material.xml"/>
  <sphere position="4.16 0.44 7.30" radius="0.44" material="pearl.material.xml"/>
  <sphere position="6.86 0.53 8.34" radius="0.53" material="pearl.material.xml"/>
  <sphere position="9.99 0.62 8.63" radius="0.62" material="pearl.material.xml"/>
  <model file="arch.glb" position="0 0 17" rotation="0 180 0" scale="1.345 1.345 1.345"/>
  <light kind="spot" position="2.5 0.15 15.4" rotation="-68 9 0" angle="75" colour="1 0.5 0.2" intensity="14" range="7"/>
  <model file="cypress.glb" position="3.4 0 21.6" scale="1.15 1.15 1.15"/>
</level>
