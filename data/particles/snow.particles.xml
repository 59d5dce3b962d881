<?xml version="1.0" encoding="UTF-8"?>
<particles version="1" seed="8">
  <parameter name="Wind" value="0.15 0 0"/>
  <emitter name="Powder" blend="alpha" duration="6" warm-up="8">
    <spawn rate="100"/>
    <lifetime seconds="6.5 .. 8"/>
    <location-cylinder radius="2" height="0.2" centre="-0.3 2.8 0"/>
    <acceleration value="0 -1.5 0 .. 0 -1 0"/>
    <acceleration value="$Wind"/>
    <curl-noise strength="0.35" scale="1.4" speed="0.2"/>
    <drag strength="1.8"/>
    <size value="0.025 .. 0.06"/>
    <colour-over-life colour="0: 0.85 0.92 1 0; 0.18: 0.85 0.92 1 0.9; 0.8: 0.85 0.92 1 0.9; 1: 0.85 0.92 1 0"/>
    <collide-plane height="0" response="stick" radius="0.02"/>
  </emitter>
  <emitter name="Flakes" texture="stock:textures/particles/snowflake-2x2.png" blend="alpha" duration="6" warm-up="8">
    <spawn rate="10"/>
    <lifetime seconds="6.5 .. 7.5"/>
    <location-cylinder radius="2" height="0.2" centre="-0.3 2.8 0"/>
    <acceleration value="0 -1.2 0 .. 0 -0.95 0"/>
    <acceleration value="$Wind"/>
    <curl-noise strength="0.35" scale="1.4" speed="0.2"/>
    <drag strength="1.8"/>
    <size value="0.08 .. 0.19"/>
    <rotation angle="0 .. 60"/>
    <rotation-rate speed="-50 .. 50"/>
    <colour-over-life colour="0: 0.9 0.95 1 0; 0.18: 0.9 0.95 1 1; 0.85: 0.9 0.95 1 1; 1: 0.9 0.95 1 0"/>
    <collide-plane height="0" response="stick" radius="0.07"/>
    <flipbook columns="2" rows="2" play="still" start="0 .. 4" blend="false"/>
  </emitter>
</particles>
