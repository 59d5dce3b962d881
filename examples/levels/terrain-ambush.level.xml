<?xml version="1.0" encoding="UTF-8"?>
<!-- Six square miles of island, and an ambush on its beach at dusk. Press Play, and walk up the jetty to the fire. -->
<level version="1" view="27 3.9 1.5 -20 3 19">
  <sky name="Sky" time="17.92" north="198" clouds="0.4"/>
  <ocean name="Ocean" wind-speed="6" wind-heading="80"/>
  <terrain name="Island" position="1300 0 1520" shape="island" seed="7" size="5600" resolution="4097" lowest="-60" highest="700" feature-size="1400">
    <terrain-layer name="Grass" ground="grass"/>
    <terrain-layer name="Dry Grass" ground="dry-grass" rule="true" cover="0.25"/>
    <terrain-layer name="Dirt" ground="dirt" rule="true" slope-from="31"/>
    <terrain-layer name="Sand" ground="sand" rule="true" height-to="2.4" height-blend="1"/>
    <terrain-layer name="Rock" ground="rock" repeat="9" rule="true" slope-from="35"/>
  </terrain>
  <agent name="Guard" speed="3"/>
  <nav-bounds name="The cove" position="30 4 4" size="120 16 70"/>
  <group name="Jetty">
    <box name="Deck" position="-9 0.8 6" size="26 0.2 2.6" colour="0.3 0.19 0.1"/>
    <ramp name="Landing" position="6 0.45 6" rotation="0 -90 0" size="2.6 0.9 4" colour="0.3 0.19 0.1"/>
    <box position="-21 -0.1 4.6" size="0.3 3 0.3" colour="0.3 0.19 0.1"/>
    <box position="-21 -0.1 7.4" size="0.3 3 0.3" colour="0.3 0.19 0.1"/>
    <box position="-14 -0.1 4.6" size="0.3 3 0.3" colour="0.3 0.19 0.1"/>
    <box position="-14 -0.1 7.4" size="0.3 3 0.3" colour="0.3 0.19 0.1"/>
    <box position="-7 -0.1 4.6" size="0.3 3 0.3" colour="0.3 0.19 0.1"/>
    <box position="-7 -0.1 7.4" size="0.3 3 0.3" colour="0.3 0.19 0.1"/>
    <box position="0 -0.1 4.6" size="0.3 3 0.3" colour="0.3 0.19 0.1"/>
    <box position="0 -0.1 7.4" size="0.3 3 0.3" colour="0.3 0.19 0.1"/>
    <prefab name="Jetty torch" file="torch.level.xml" position="-21 1.3 4.7"/>
    <prefab name="Shore torch" file="torch.level.xml" position="-7 1.3 7.3" rotation="0 180 0"/>
  </group>
  <group name="Flotsam">
    <box name="Raft" position="-16 0.1 0" rotation="0 25 0" size="3.2 0.35 2.2" mass="700" colour="0.3 0.19 0.1"/>
    <box name="Cargo" position="-16 0.7 0" rotation="0 10 0" size="0.8 0.8 0.8" mass="60" colour="0.6 0.4 0.16"/>
    <sphere name="Buoy" position="-19 0.15 -4" radius="0.35" mass="45" colour="0.8 0.12 0.05"/>
  </group>
  <group name="Camp">
    <particles name="Fire" file="stock:particles/fire.particles.xml" position="19 0.71 8"/>
    <light name="Firelight" position="19 1.91 8" colour="1 0.45 0.14" intensity="7" range="14"/>
    <model name="Stall" file="art/stall.glb" position="23 0.7 14" rotation="0 -130 0"/>
    <model file="art/barrel.glb" position="14.5 0.63 -1"/>
    <model file="art/barrel.glb" position="15.4 0.68 -1.4" rotation="0 50 0"/>
    <model name="Tower" file="art/tower.glb" position="38 0.63 20"/>
    <model name="Ruin" file="art/wall.glb" position="35 1.19 -5" rotation="0 80 0"/>
    <model file="art/wall.glb" position="34.3 0.66 -9" rotation="0 80 0"/>
  </group>
  <group name="Trees">
    <model file="art/tree.glb" position="52 1.24 -14" rotation="0 60 0" scale="1.4 1.4 1.4"/>
    <model file="art/cypress.glb" position="58 2.47 -3" rotation="0 300 0" scale="1.7 1.7 1.7"/>
    <model file="art/tree.glb" position="61 2 -22" rotation="0 40 0" scale="1.4 1.4 1.4"/>
    <model file="art/tree.glb" position="66 1.18 9" rotation="0 350 0" scale="1.3 1.3 1.3"/>
    <model file="art/cypress.glb" position="72 3.42 -9" rotation="0 30 0" scale="1.9 1.9 1.9"/>
    <model file="art/tree.glb" position="70 1.11 24" rotation="0 340 0" scale="1.4 1.4 1.4"/>
    <model file="art/tree.glb" position="78 1.38 14" rotation="0 110 0" scale="1.5 1.5 1.5"/>
    <model file="art/cypress.glb" position="83 3.22 33" rotation="0 160 0" scale="1.8 1.8 1.8"/>
    <model file="art/tree.glb" position="45 1.43 -27" rotation="0 10 0" scale="1.4 1.4 1.4"/>
    <model file="art/tree.glb" position="88 2.08 -4" rotation="0 160 0" scale="1.8 1.8 1.8"/>
    <model file="art/tree.glb" position="76 1.33 47" rotation="0 120 0" scale="1.8 1.8 1.8"/>
    <model file="art/tree.glb" position="90 2.42 60" rotation="0 180 0" scale="1.4 1.4 1.4"/>
    <model file="art/cypress.glb" position="86 3.36 66" rotation="0 230 0" scale="1.7 1.7 1.7"/>
    <model file="art/cypress.glb" position="38 3 -38" rotation="0 210 0" scale="1.4 1.4 1.4"/>
  </group>
  <player-start name="Start" position="-19 0.9 6" rotation="0 90 0" agent="Guard"/>
  <marker name="Landing place" position="13 0.48 6"/>
  <route name="Round" position="16 0.7 0" points="0 0.1 -8; 11 0.8 -7; 12 0.4 7; 9 0.5 0" wait="1"/>
  <spawner name="Sentry" position="16 0.78 -6" agent="Guard" route="Round"/>
  <region name="Beach" shape="cylinder" position="12 1.43 6" radius="5" height="4"/>
  <spawner name="Ambush" position="39 2 -7" agent="Guard" count="4" interval="0.5" spread="1.5" trigger="Beach" goal="Landing place"/>
  <spawner name="Flank" position="44 1.09 24" agent="Guard" count="2" interval="0.8" trigger="Beach" goal="Landing place"/>
  <expect-path name="The ambush reaches the beach" from="Ambush" to="Landing place" agent="Guard" max-length="40"/>
  <expect-path name="The jetty leads ashore" from="Start" to="Landing place" agent="Guard"/>
</level>
