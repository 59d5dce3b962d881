<?xml version="1.0" encoding="UTF-8"?>
<!-- Clear water over white sand. Play, and the crates fall in and float; click the sea to splash. -->
<level version="1" view="-240 9 222 -180 3 196">
  <sky name="Sky" time="14.5" clouds="0.3"/>
  <ocean name="Sea" wind-speed="6" wind-heading="100" fetch="12" clarity="24" shallow-colour="0.015 0.48 0.64"/>
  <terrain name="Island" shape="island" seed="4" size="700" resolution="513" lowest="-14" highest="110" feature-size="220">
    <terrain-layer name="Sand" ground="sand" tint="1.25 1.35 1.55"/>
    <terrain-layer name="Grass" ground="grass" rule="true" height-from="2.2" height-blend="1"/>
    <terrain-layer name="Rock" ground="rock" repeat="9" rule="true" slope-from="34"/>
  </terrain>
  <group name="Jetty" position="-184 0 204" rotation="0 12 0">
    <box name="Deck" position="0 1 0" size="30 0.2 2.4" colour="0.36 0.22 0.12"/>
    <box position="-14 -0.9 -1.1" size="0.25 4.6 0.25" colour="0.2 0.13 0.08"/>
    <box position="-14 -0.9 1.1" size="0.25 4.6 0.25" colour="0.2 0.13 0.08"/>
    <box position="-7 -0.9 -1.1" size="0.25 4.6 0.25" colour="0.2 0.13 0.08"/>
    <box position="-7 -0.9 1.1" size="0.25 4.6 0.25" colour="0.2 0.13 0.08"/>
    <box position="0 -0.9 -1.1" size="0.25 4.6 0.25" colour="0.2 0.13 0.08"/>
    <box position="0 -0.9 1.1" size="0.25 4.6 0.25" colour="0.2 0.13 0.08"/>
    <box position="7 -0.9 -1.1" size="0.25 4.6 0.25" colour="0.2 0.13 0.08"/>
    <box position="7 -0.9 1.1" size="0.25 4.6 0.25" colour="0.2 0.13 0.08"/>
  </group>
  <player-start position="-190 1.1 205.3" rotation="0 -78 0"/>
  <box name="Crate" position="-208 0.3 216" rotation="10 30 5" size="1 1 1" colour="0.6 0.36 0.14" mass="350"/>
  <box name="Falling crate" position="-199 1.6 207" rotation="0 10 0" size="1 1 1" colour="0.6 0.36 0.14" mass="350"/>
  <sphere name="Buoy" position="-214 0.2 209" radius="0.5" colour="0.85 0.1 0.03" mass="150"/>
</level>
