<?xml version="1.0" encoding="UTF-8"?>
<!-- A point light among pillars, and a spot behind a grille. Each has Shadows switched on. -->
<level version="1" view="3.8 4.2 8.4 -0.2 1 -0.8">
  <sun name="Sun" intensity="0"/>
  <lighting name="Lighting" occlusion="1.3" environment="stock:environments/night.env" environment-strength="1.3"/>
  <box name="Paving" position="0 -0.5 2" size="30 1 26" material="art/paving.material.xml"/>
  <group name="Shrine" position="-2.5 0 0">
    <box name="Pedestal" position="0 0.4 0" size="0.5 0.8 0.5" material="art/stone.material.xml"/>
    <model name="Lantern" file="../models/lantern.glb" position="0 0.8 0" rotation="0 20 0" scale="2.2 2.2 2.2"/>
    <particles name="Fire" file="art/flame.particles.xml" position="0 1.17 0" scale="0.4 0.4 0.4"/>
    <light name="Flame" position="0 1.5 0" colour="1 0.52 0.2" intensity="24" range="14" shadows="true"/>
    <prefab file="pillar.level.xml" position="0.42 0 2.36" rotation="0 10 0"/>
    <prefab file="pillar.level.xml" position="1.97 0 1.38" rotation="0 55 0"/>
    <prefab file="pillar.level.xml" position="2.36 0 -0.42" rotation="0 100 0"/>
    <prefab file="pillar.level.xml" position="1.38 0 -1.97" rotation="0 145 0"/>
    <prefab file="pillar.level.xml" position="-0.42 0 -2.36" rotation="0 190 0"/>
    <prefab file="pillar.level.xml" position="-1.97 0 -1.38" rotation="0 235 0"/>
    <prefab file="pillar.level.xml" position="-2.36 0 0.42" rotation="0 280 0"/>
    <prefab file="pillar.level.xml" position="-1.38 0 1.97" rotation="0 325 0"/>
  </group>
  <group name="Walls">
    <box position="-3.25 4 -5.5" size="12.5 8 0.5" material="art/stone.material.xml"/>
    <box position="10.5 4 -5.5" size="9 8 0.5" material="art/stone.material.xml"/>
    <box position="4.5 0.7 -5.5" size="3 1.4 0.5" material="art/stone.material.xml"/>
    <box position="4.5 6.2 -5.5" size="3 3.6 0.5" material="art/stone.material.xml"/>
    <box position="-9.25 4 3.75" size="0.5 8 18" material="art/stone.material.xml"/>
  </group>
  <group name="Grille" position="4.5 2.9 -5.5">
    <box position="-1 0 0" size="0.07 3 0.06" material="art/wrought-iron.material.xml"/>
    <box position="-0.5 0 0" size="0.07 3 0.06" material="art/wrought-iron.material.xml"/>
    <box position="0 0 0" size="0.07 3 0.06" material="art/wrought-iron.material.xml"/>
    <box position="0.5 0 0" size="0.07 3 0.06" material="art/wrought-iron.material.xml"/>
    <box position="1 0 0" size="0.07 3 0.06" material="art/wrought-iron.material.xml"/>
    <box position="0 -1 0" size="3 0.07 0.08" material="art/wrought-iron.material.xml"/>
    <box position="0 -0.5 0" size="3 0.07 0.08" material="art/wrought-iron.material.xml"/>
    <box position="0 0 0" size="3 0.07 0.08" material="art/wrought-iron.material.xml"/>
    <box position="0 0.5 0" size="3 0.07 0.08" material="art/wrought-iron.material.xml"/>
    <box position="0 1 0" size="3 0.07 0.08" material="art/wrought-iron.material.xml"/>
  </group>
  <light name="Beam" kind="spot" position="5.6 7.2 -11" rotation="37 -11 0" colour="0.3 0.55 1" intensity="480" range="30" angle="40" shadows="true"/>
  <actor name="Watchman" file="stock:models/guard.glb" clip="Idle" position="2.9 0 0.5" rotation="0 -35 0"/>
  <model file="art/barrel.glb" position="-8.3 0 0.6"/>
  <model file="art/barrel.glb" position="-8.4 0 1.6" rotation="0 40 0"/>
</level>
