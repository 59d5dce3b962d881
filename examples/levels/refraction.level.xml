<?xml version="1.0" encoding="UTF-8"?>
<!-- Three kinds of stock:effects/surfaces/glass.fx, and amber from the PBR effect. -->
<level version="1" view="0.2 1.2 2.7 0.05 1.03 0">
  <sun heading="-40" elevation="38" colour="1 0.9 0.75" intensity="1.25"/>
  <box name="Paving" position="0 -0.5 0" size="60 1 60" material="art/paving.material.xml"/>
  <box name="Table" position="0 0.15 0" size="4.6 0.3 3" material="art/blue-paving.material.xml"/>
  <box name="Stand" position="0 0.34 0.2" rotation="0 45 0" size="0.42 0.08 0.42" material="../materials/gold.material.xml"/>
  <sphere name="Crystal ball" position="0 0.92 0.2" radius="0.55" material="art/glass-clear.material.xml"/>
  <box name="Small stand" position="0.85 0.325 0.75" rotation="0 45 0" size="0.22 0.05 0.22" material="../materials/gold.material.xml"/>
  <sphere name="Amber ball" position="0.85 0.6 0.75" radius="0.26" material="art/glass-amber.material.xml"/>
  <group name="Frosted" position="-1.25 1.06 -0.1" rotation="0 20 0">
    <box name="Frosted pane" size="1 1.44 0.02" material="art/glass-frosted.material.xml"/>
    <box position="-0.52 0 0" size="0.04 1.52 0.06" material="../materials/hammered-copper.material.xml"/>
    <box position="0.52 0 0" size="0.04 1.52 0.06" material="../materials/hammered-copper.material.xml"/>
    <box position="0 0.74 0" size="1 0.04 0.06" material="../materials/hammered-copper.material.xml"/>
    <box position="0 -0.74 0" size="1 0.04 0.06" material="../materials/hammered-copper.material.xml"/>
  </group>
  <group name="Hammered" position="1.4 1.06 -0.4" rotation="0 -18 0">
    <box name="Hammered pane" size="1 1.44 0.02" material="art/glass-hammered.material.xml"/>
    <box position="-0.52 0 0" size="0.04 1.52 0.06" material="../materials/hammered-copper.material.xml"/>
    <box position="0.52 0 0" size="0.04 1.52 0.06" material="../materials/hammered-copper.material.xml"/>
    <box position="0 0.74 0" size="1 0.04 0.06" material="../materials/hammered-copper.material.xml"/>
    <box position="0 -0.74 0" size="1 0.04 0.06" material="../materials/hammered-copper.material.xml"/>
  </group>
  <group name="Behind the glass">
    <sphere position="-1.15 0.58 -0.65" radius="0.28" material="../materials/car-paint.material.xml"/>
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
