<?xml version="1.0" encoding="UTF-8"?>
<particles version="1" seed="5">
  <parameter name="Wind" value="0.16 0 0"/>
  <!-- Drag the light behind the smoke, and its edges glow. -->
  <emitter name="Smoke" material="stock:effects/particles/lit-smoke.fx" sort="depth" softness="0.3" duration="6" warm-up="6">
    <spawn rate="13"/>
    <lifetime seconds="4.5 .. 5.5"/>
    <location-sphere radius="0.2" centre="0 0.55 0"/>
    <velocity-cone speed="0.7 .. 1.2" angle="30"/>
    <acceleration value="0 0.45 0"/>
    <acceleration value="$Wind"/>
    <curl-noise strength="0.5" scale="1.3" speed="0.25"/>
    <drag strength="0.6"/>
    <size value="1.5 .. 2.3"/>
    <size-over-life scale="0: 0.33; 0.3: 0.6 cubic; 1: 1.3"/>
    <rotation angle="-180 .. 180"/>
    <rotation-rate speed="-18 .. 18"/>
    <colour-over-life colour="0: 0.1 0.1 0.1 0; 0.06: 0.14 0.135 0.13 1; 0.55: 0.36 0.36 0.38 0.8; 1: 0.5 0.5 0.52 0"/>
  </emitter>
  <emitter name="Flames" texture="stock:textures/particles/flame-4x4.png" blend="additive" softness="0.1" duration="3" warm-up="1.5">
    <spawn rate="22"/>
    <lifetime seconds="0.5 .. 0.8"/>
    <location-cylinder radius="0.3" height="0.05" centre="0 0.25 0"/>
    <velocity value="-0.05 0.2 -0.05 .. 0.05 0.5 0.05"/>
    <acceleration value="0 1.4 0"/>
    <curl-noise strength="1.2" scale="0.6" speed="1"/>
    <size value="0.8 .. 1.1"/>
    <size-over-life scale="0: 0.6 cubic; 0.35: 1 cubic; 1: 0.7 cubic"/>
    <rotation angle="-14 .. 14"/>
    <colour-over-life colour="0: 1.3 1.2 1.4 0; 0.2: 1.4 1.2 1.1 0.75; 0.7: 1.5 1 0.7 0.7; 1: 1 0.4 0.2 0"/>
    <flipbook columns="4" rows="4" blend="true"/>
  </emitter>
  <emitter name="Firelight" texture="stock:textures/particles/glow.png" blend="additive" softness="0.3" duration="3" warm-up="1">
    <spawn rate="6"/>
    <lifetime seconds="0.3 .. 0.5"/>
    <location-sphere radius="0.1" centre="0 0.4 0"/>
    <size value="1.5 .. 2"/>
    <colour-over-life colour="0: 1 0.25 0.04 0; 0.5: 1 0.25 0.04 0.12; 1: 1 0.25 0.04 0"/>
    <light intensity="18" radius="5" limit="3"/>
  </emitter>
</particles>
