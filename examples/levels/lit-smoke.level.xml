<?xml version="1.0" encoding="UTF-8"?>
<!-- The smoke is lit by the low sun, the sky and its own fire. Turn the sun's heading to see it from behind. -->
<level version="1" view="1.2 1.5 8.3 0.5 3.15 0">
  <sun heading="-78" elevation="15" colour="1 0.72 0.45" intensity="2" ambient="0.7"/>
  <box name="Paving" position="0 -0.5 0" size="90 1 90" material="art/paving.material.xml"/>
  <model name="Brazier" file="art/barrel.glb"/>
  <particles name="Smoke" file="../particles/lit-smoke.particles.xml" position="0 0.95 0"/>
  <model file="art/house.glb" position="2.5 0 -26"/>
  <model file="art/tower.glb" position="-14 0 -25"/>
  <model file="art/stall.glb" position="5.5 0 -4" rotation="0 -35 0"/>
  <model file="art/cypress.glb" position="-7.5 0 -9"/>
  <model file="art/tree.glb" position="11 0 -10"/>
</level>
