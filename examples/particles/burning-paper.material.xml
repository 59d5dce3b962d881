<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/surfaces/dissolve.fx">
  <!-- For dissolve.particles.xml: each sheet burns away over its life. -->
  <define name="FOLLOWS" value="2"/>
  <param name="Size" type="float" value="0.4"/>
  <param name="Sweep" type="float3" value="0.9 0.9 0"/>
  <param name="EdgeWidth" type="float" value="0.09"/>
  <param name="Glow" type="float" value="4"/>
  <param name="Roughness" type="float" value="0.9"/>
  <texture name="ColourMap" file=""/>
  <texture name="NormalMap" file="stock:textures/hammered-normal.png"/>
</material>
