<?xml version="1.0" encoding="UTF-8"?>
<particles version="1" seed="3">
  <emitter name="Flames" texture="stock:textures/particles/flame-4x4.png" blend="additive" softness="0.1" duration="3" warm-up="1.5">
    <spawn rate="26"/>
    <lifetime seconds="0.5 .. 0.8"/>
    <location-cylinder radius="0.2" height="0.05" centre="0 0.22 0"/>
    <velocity value="-0.05 0.2 -0.05 .. 0.05 0.5 0.05"/>
    <acceleration value="0 1.3 0"/>
    <attract-line strength="0.9" start="0 0 0" end="0 2 0"/>
    <curl-noise strength="1.2" scale="0.6" speed="1"/>
    <size value="0.65 .. 0.95"/>
    <size-over-life scale="0: 0.6 cubic; 0.35: 1 cubic; 1: 0.7 cubic"/>
    <rotation angle="-14 .. 14"/>
    <colour-over-life colour="0: 1.3 1.2 1.4 0; 0.2: 1.4 1.2 1.1 0.75; 0.7: 1.5 1 0.7 0.7; 1: 1 0.4 0.2 0"/>
    <flipbook columns="4" rows="4" blend="true"/>
    <light intensity="1.5" radius="5" limit="3"/>
  </emitter>
  <emitter name="Embers" texture="stock:textures/particles/spark.png" blend="additive" duration="3" warm-up="2">
    <spawn rate="18"/>
    <lifetime seconds="0.7 .. 1.5"/>
    <location-cylinder radius="0.22" height="0.2" centre="0 0.3 0"/>
    <velocity-cone speed="0.6 .. 1.6" angle="25"/>
    <acceleration value="0 1 0"/>
    <curl-noise strength="2.5" scale="0.7" speed="0.6"/>
    <drag strength="1"/>
    <size value="0.012 .. 0.024"/>
    <colour-over-life colour="0: 9 4 1 1; 0.6: 6 1.2 0.15 1; 1: 2 0.15 0.02 0"/>
    <sprite facing="velocity" stretch="0.03"/>
  </emitter>
  <!-- A few large sprites are enough. They are drawn last, wherever they stand in this list. -->
  <emitter name="Haze" material="strong-haze.material.xml" duration="3" warm-up="2">
    <spawn rate="6"/>
    <lifetime seconds="1.5 .. 1.9"/>
    <location-sphere radius="0.12" centre="0 0.4 0"/>
    <velocity-cone speed="0.9 .. 1.1" angle="10"/>
    <size value="1.3 .. 1.6"/>
    <size-over-life scale="0: 0.8; 1: 1.3"/>
  </emitter>
</particles>
