<?xml version="1.0" encoding="UTF-8"?>
<particles version="1" seed="9">
  <parameter name="Tint" value="0.55 0.25 1 1"/>
  <emitter name="Sigil" texture="stock:textures/particles/sigil.png" blend="additive" duration="4" warm-up="4">
    <spawn rate="0.5"/>
    <lifetime seconds="4"/>
    <location value="0 0.01 0"/>
    <size value="2.4"/>
    <rotation-rate speed="25.714"/>
    <colour value="$Tint"/>
    <colour-over-life colour="0: 2 2 2 0; 0.5: 2 2 2 1; 1: 2 2 2 0"/>
    <sprite facing="fixed" axis="0 1 0"/>
  </emitter>
  <emitter name="Orb" texture="stock:textures/particles/flash.png" blend="additive" duration="4" warm-up="2">
    <spawn rate="4"/>
    <lifetime seconds="1.2"/>
    <location value="0 1.1 0"/>
    <size value="0.9 .. 1.3"/>
    <rotation angle="-180 .. 180"/>
    <rotation-rate speed="-40 .. 40"/>
    <colour value="$Tint"/>
    <colour-over-life colour="0: 2 2.6 2 0; 0.5: 2 2.6 2 1; 1: 2 2.6 2 0"/>
    <light intensity="0.25" radius="5" limit="5"/>
  </emitter>
  <emitter name="Wisps" texture="stock:textures/particles/star.png" blend="additive" duration="4" warm-up="3">
    <spawn rate="2"/>
    <lifetime seconds="2.2"/>
    <location-ring radius="0.95" centre="0 0.1 0"/>
    <velocity value="0 0.75 0 .. 0 0.95 0"/>
    <vortex strength="7" pull="9"/>
    <drag strength="2.4"/>
    <acceleration value="0 2 0"/>
    <size value="0.4"/>
    <size-over-life scale="0: 0; 0.15: 1; 0.85: 1; 1: 0"/>
    <colour value="1.2 2.6 4 1"/>
  </emitter>
  <emitter name="Tails" texture="stock:textures/particles/wisp.png" blend="additive" duration="4" warm-up="3">
    <spawn rate="260"/>
    <lifetime seconds="0.8"/>
    <location-emitter emitter="Wisps"/>
    <size value="0.16"/>
    <size-over-life scale="0: 0.4; 0.25: 1; 1: 0.3"/>
    <colour-over-life colour="0: 0.6 2 3.5 1; 0.4: 0.5 0.5 2.6 0.8; 1: 0.9 0.15 1.6 0"/>
    <ribbon tile="1.5"/>
  </emitter>
  <emitter name="Motes" texture="stock:textures/particles/star.png" blend="additive" duration="4" warm-up="3">
    <spawn rate="45"/>
    <lifetime seconds="1.2 .. 2.4"/>
    <location-ring radius="1.05" width="0.15"/>
    <velocity value="0 0.2 0 .. 0 0.7 0"/>
    <curl-noise strength="0.7" scale="0.7" speed="0.4"/>
    <attract-point strength="0.35" centre="0 1.6 0"/>
    <drag strength="0.6"/>
    <size value="0.05 .. 0.16"/>
    <size-over-life scale="0: 0 cubic; 0.2: 1 cubic; 0.4: 0.5 cubic; 0.6: 1 cubic; 1: 0 cubic"/>
    <colour value="2.6 0.9 3.5 1 .. 1 2 4 1"/>
  </emitter>
</particles>
