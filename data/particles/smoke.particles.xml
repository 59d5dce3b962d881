<?xml version="1.0" encoding="UTF-8"?>
<particles version="1" seed="5">
  <parameter name="Wind" value="0.14 0 0"/>
  <parameter name="Tint" value="0.55 0.56 0.6 1"/>
  <emitter name="Column" texture="stock:textures/particles/smoke-4x4.png" blend="alpha" sort="depth" softness="0.3" duration="5" warm-up="5">
    <spawn rate="8"/>
    <lifetime seconds="3.5 .. 4.5"/>
    <location-sphere radius="0.1" centre="0 0.15 0"/>
    <velocity-cone speed="0.7 .. 1.1" angle="24"/>
    <acceleration value="0 0.4 0"/>
    <acceleration value="$Wind"/>
    <curl-noise strength="0.45" scale="1.3" speed="0.25"/>
    <drag strength="0.6"/>
    <size value="1.6 .. 2.3"/>
    <size-over-life scale="0: 0.2; 0.3: 0.6 cubic; 1: 1.25"/>
    <rotation angle="-50 .. 50"/>
    <rotation-rate speed="-14 .. 14"/>
    <colour value="$Tint"/>
    <colour-over-life colour="0: 0.35 0.35 0.35 0; 0.05: 0.4 0.4 0.4 0.85; 0.55: 0.8 0.8 0.8 0.55; 1: 1 1 1 0"/>
    <flipbook columns="4" rows="4" blend="true"/>
    <lod distance="40" spawn="0.4" size="1.25"/>
  </emitter>
</particles>
