<?xml version="1.0" encoding="UTF-8"?>
<!-- Four kinds of glass, all of stock:effects/surfaces/glass.fx. -->
<level version="1" view="0.35 1.2 2.6 0 0.85 0">
  <sun heading="-40" elevation="38" colour="1 0.9 0.75" intensity="1.5"/>
  <box name="Paving" position="0 -0.5 0" size="60 1 60" material="art/paving.material.xml"/>
  <box name="Table" position="0 0.15 -0.3" size="4.6 0.3 2.6" material="../materials/glazed-tiles.material.xml"/>
  <sphere name="Crystal ball" position="0 0.85 0.2" radius="0.55" material="art/glass-clear.material.xml"/>
  <sphere name="Amber ball" position="1.05 0.6 0.6" radius="0.3" material="art/glass-amber.material.xml"/>
  <box name="Frosted pane" position="-1.35 1.05 -0.1" rotation="0 22 0" size="1.1 1.5 0.06" material="art/glass-frosted.material.xml"/>
  <box name="Hammered pane" position="1.5 1.05 -0.6" rotation="0 -18 0" size="1.1 1.5 0.1" material="art/glass-hammered.material.xml"/>
  <group name="Behind the glass">
    <sphere position="-2.15 0.62 -0.8" radius="0.32" material="../materials/car-paint.material.xml"/>
    <sphere position="1.2 0.58 -1.3" radius="0.28" material="../materials/gold.material.xml"/>
    <model file="art/arch.glb" position="-8 0 -6"/>
    <model file="art/arch.glb" position="-4 0 -6"/>
    <model file="art/arch.glb" position="0 0 -6"/>
    <model file="art/arch.glb" position="4 0 -6"/>
    <model file="art/arch.glb" position="8 0 -6"/>
    <model file="art/balustrade.glb" position="-4 0 -6"/>
    <model file="art/balustrade.glb" position="4 0 -6"/>
    <model file="art/fountain.glb" position="-2 0 -13"/>
    <model file="art/tree.glb" position="-8 0 -11"/>
    <model file="art/tree.glb" position="5.5 0 -12"/>
    <model file="art/cypress.glb" position="-13 0 -12"/>
  </group>
</level>
