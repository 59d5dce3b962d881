<?xml version="1.0" encoding="UTF-8"?>
<particles version="1" seed="6">
  <parameter name="Rate" value="700"/>
  <emitter name="Ripples" texture="stock:textures/particles/ring.png" blend="additive" duration="2">
    <spawn-on-event event="landed" count="1" chance="0.22"/>
    <lifetime seconds="0.4 .. 0.7"/>
    <location value="0 0.005 0"/>
    <size value="0.2 .. 0.45"/>
    <size-over-life scale="0: 0.1; 0.35: 0.62 cubic; 1: 1"/>
    <colour-over-life colour="0: 0.7 0.9 1.2 0.9; 1: 0.5 0.62 0.8 0"/>
    <sprite facing="fixed" axis="0 1 0"/>
  </emitter>
  <emitter name="Splashes" blend="additive" duration="2">
    <spawn-on-event event="landed" count="2 .. 4" chance="0.5"/>
    <lifetime seconds="0.15 .. 0.3"/>
    <velocity-cone speed="0.8 .. 1.6" angle="50" inner-angle="15"/>
    <acceleration value="0 -9.8 0"/>
    <size value="0.02 .. 0.04"/>
    <colour-over-life colour="0: 0.6 0.72 0.9 0.9; 1: 0.6 0.72 0.9 0.2"/>
  </emitter>
  <emitter name="Drops" texture="stock:textures/particles/spark.png" blend="additive" duration="2" warm-up="1.5">
    <spawn rate="$Rate"/>
    <lifetime seconds="0.6"/>
    <location-cylinder radius="2.2" height="0.2" centre="-0.45 3.5 0"/>
    <velocity value="1 -9.5 -0.1 .. 1.25 -7.5 0.1"/>
    <size value="0.012 .. 0.026"/>
    <colour value="0.5 0.7 1 0.4 .. 0.9 1.1 1.4 1"/>
    <colour-over-life colour="0: 1 1 1 0; 0.25: 1 1 1 1"/>
    <collide-plane height="0" response="die"/>
    <event on="collision" name="landed"/>
    <sprite facing="velocity" stretch="0.04"/>
    <lod distance="30" spawn="0.35" size="2"/>
  </emitter>
</particles>
