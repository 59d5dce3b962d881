<?xml version="1.0" encoding="UTF-8"?>
<!-- The haze is an emitter of the fire. It needs no post effect. -->
<level version="1" view="0.9 1.75 2.7 0 1.75 0">
  <sun heading="-55" elevation="20" colour="1 0.82 0.62" intensity="0.8" ambient="0.6"/>
  <box name="Paving" position="0 -0.5 0" size="30 1 30" material="art/paving.material.xml"/>
  <box name="Wall" position="0 2.2 -2.2" size="12 4.4 0.4" material="../materials/glazed-tiles.material.xml"/>
  <model file="art/arch.glb" position="-0.7 0 -1.7"/>
  <model file="art/arch.glb" position="-4.7 0 -1.7"/>
  <model file="art/arch.glb" position="3.3 0 -1.7"/>
  <model name="Brazier" file="art/barrel.glb"/>
  <particles name="Fire" file="../particles/heat-haze.particles.xml" position="0 1 0"/>
</level>
