<?xml version="1.0" encoding="UTF-8"?>
<!-- The haze is an emitter of the fire. It needs no post effect. -->
<level version="1" view="0.75 1.6 2.6 0 1.8 0">
  <sun heading="-55" elevation="20" colour="1 0.82 0.62" intensity="0.8" ambient="0.6"/>
  <box name="Paving" position="0 -0.5 0" size="30 1 30" material="art/paving.material.xml"/>
  <box name="Wall" position="0 1.9 -2.6" size="12 3.8 0.4" colour="0.006 0.03 0.05"/>
  <model file="art/arch.glb" position="-0.7 0 -1.7"/>
  <model file="art/arch.glb" position="-4.7 0 -1.7"/>
  <model file="art/arch.glb" position="3.3 0 -1.7"/>
  <group name="Bars" position="0 0 -1.7">
    <box position="-2.14 1.8 0" size="0.04 3.6 0.04" colour="0.3 0.17 0.04"/>
    <box position="-1.90 1.8 0" size="0.04 3.6 0.04" colour="0.3 0.17 0.04"/>
    <box position="-1.66 1.8 0" size="0.04 3.6 0.04" colour="0.3 0.17 0.04"/>
    <box position="-1.42 1.8 0" size="0.04 3.6 0.04" colour="0.3 0.17 0.04"/>
    <box position="-1.18 1.8 0" size="0.04 3.6 0.04" colour="0.3 0.17 0.04"/>
    <box position="-0.94 1.8 0" size="0.04 3.6 0.04" colour="0.3 0.17 0.04"/>
    <box position="-0.70 1.8 0" size="0.04 3.6 0.04" colour="0.3 0.17 0.04"/>
    <box position="-0.46 1.8 0" size="0.04 3.6 0.04" colour="0.3 0.17 0.04"/>
    <box position="-0.22 1.8 0" size="0.04 3.6 0.04" colour="0.3 0.17 0.04"/>
    <box position="0.02 1.8 0" size="0.04 3.6 0.04" colour="0.3 0.17 0.04"/>
    <box position="0.26 1.8 0" size="0.04 3.6 0.04" colour="0.3 0.17 0.04"/>
    <box position="0.50 1.8 0" size="0.04 3.6 0.04" colour="0.3 0.17 0.04"/>
    <box position="0.74 1.8 0" size="0.04 3.6 0.04" colour="0.3 0.17 0.04"/>
    <box position="-0.7 0.6 0" size="3.2 0.04 0.04" colour="0.3 0.17 0.04"/>
    <box position="-0.7 1.2 0" size="3.2 0.04 0.04" colour="0.3 0.17 0.04"/>
    <box position="-0.7 1.8 0" size="3.2 0.04 0.04" colour="0.3 0.17 0.04"/>
    <box position="-0.7 2.4 0" size="3.2 0.04 0.04" colour="0.3 0.17 0.04"/>
  </group>
  <model name="Brazier" file="art/barrel.glb"/>
  <particles name="Fire" file="../particles/heat-haze.particles.xml" position="0 1 0"/>
</level>
