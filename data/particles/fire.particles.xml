<?xml version="1.0" encoding="UTF-8"?>
<particles version="1" seed="3">
  <parameter name="Wind" value="0.3 0 0"/>
  <emitter name="Smoke" texture="stock:textures/particles/smoke-4x4.png" blend="alpha" sort="oldest-on-top" duration="3" warm-up="3">
    <spawn rate="5"/>
    <lifetime seconds="1.2 .. 1.6"/>
    <location-sphere radius="0.15" centre="0 0.9 0"/>
    <velocity value="-0.1 0.6 -0.1 .. 0.1 0.9 0.1"/>
    <acceleration value="$Wind"/>
    <size value="0.9 .. 1.2"/>
    <size-over-life scale="0: 0.5; 1: 1.3"/>
    <rotation angle="-180 .. 180"/>
    <rotation-rate speed="-30 .. 30"/>
    <colour-over-life colour="0: 0.3 0.1 0.03 0; 0.3: 0.09 0.06 0.05 0.3; 1: 0.06 0.06 0.06 0"/>
    <flipbook columns="4" rows="4" blend="true"/>
  </emitter>
  <emitter name="Glow" texture="stock:textures/particles/glow.png" blend="additive" softness="0.3" duration="3" warm-up="1">
    <spawn rate="6"/>
    <lifetime seconds="0.3 .. 0.5"/>
    <location-sphere radius="0.1" centre="0 0.4 0"/>
    <size value="1.5 .. 2"/>
    <colour-over-life colour="0: 1 0.25 0.04 0; 0.5: 1 0.25 0.04 0.12; 1: 1 0.25 0.04 0"/>
    <light intensity="5" radius="5" limit="4"/>
  </emitter>
  <emitter name="Flames" texture="stock:textures/particles/flame-4x4.png" blend="additive" softness="0.1" duration="3" warm-up="1.5">
    <spawn rate="22"/>
    <lifetime seconds="0.6 .. 0.95"/>
    <location-cylinder radius="0.26" height="0.05" centre="0 0.3 0"/>
    <velocity value="-0.05 0.2 -0.05 .. 0.05 0.6 0.05"/>
    <acceleration value="0 1.7 0"/>
    <acceleration value="$Wind"/>
    <attract-line strength="0.9" start="0 0 0" end="0 2 0"/>
    <curl-noise strength="1.2" scale="0.6" speed="1"/>
    <size value="0.95 .. 1.35"/>
    <size-over-life scale="0: 0.6 cubic; 0.35: 1 cubic; 1: 0.7 cubic"/>
    <rotation angle="-14 .. 14"/>
    <colour-over-life colour="0: 1.3 1.2 1.4 0; 0.2: 1.4 1.2 1.1 0.75; 0.7: 1.5 1 0.7 0.7; 1: 1 0.4 0.2 0"/>
    <flipbook columns="4" rows="4" blend="true"/>
  </emitter>
  <emitter name="Embers" texture="stock:textures/particles/spark.png" blend="additive" duration="3" warm-up="2">
    <spawn rate="22"/>
    <lifetime seconds="0.7 .. 1.5"/>
    <location-cylinder radius="0.3" height="0.2" centre="0 0.3 0"/>
    <velocity-cone speed="0.6 .. 1.8" angle="25"/>
    <acceleration value="0 1 0"/>
    <acceleration value="$Wind"/>
    <curl-noise strength="2.5" scale="0.7" speed="0.6"/>
    <drag strength="1"/>
    <size value="0.015 .. 0.03"/>
    <colour-over-life colour="0: 9 4 1 1; 0.6: 6 1.2 0.15 1; 1: 2 0.15 0.02 0"/>
    <sprite facing="velocity" stretch="0.03"/>
  </emitter>
</particles>
