<?xml version="1.0" encoding="UTF-8"?>
<particles version="1" seed="10">
  <emitter name="Pipe" duration="2" loop="false" warm-up="2">
    <burst time="0" count="1"/>
    <location value="-0.55 1.4 0"/>
    <size value="0.9"/>
    <mesh file="stock:models/pipe.ply" facing="axis" axis="1 0 0"/>
  </emitter>
  <emitter name="Ripples" texture="stock:textures/particles/ring.png" blend="alpha" duration="2">
    <spawn-on-event event="landed" count="1" chance="0.09"/>
    <lifetime seconds="1 .. 1.5"/>
    <location value="-0.05 0.005 -0.05 .. 0.05 0.005 0.05"/>
    <size value="1.5 .. 2.1"/>
    <size-over-life scale="0: 0.1; 0.35: 0.58 cubic; 1: 1"/>
    <rotation angle="-180 .. 180"/>
    <colour-over-life colour="0: 0.5 0.7 0.9 0.7; 1: 0.2 0.4 0.6 0"/>
    <sprite facing="fixed" axis="0 1 0"/>
  </emitter>
  <emitter name="Stream" texture="stock:textures/particles/stream.png" blend="alpha" duration="2" warm-up="2">
    <spawn rate="60"/>
    <lifetime seconds="0.7"/>
    <location value="-0.62 1.37 0"/>
    <velocity value="1.9 0 0"/>
    <acceleration value="0 -9.8 0"/>
    <size value="0.22"/>
    <size-over-life scale="0: 1; 0.4: 0.9; 1: 1.3"/>
    <collide-plane height="0" response="die"/>
    <event on="collision" name="landed"/>
    <ribbon tile="0.9"/>
  </emitter>
  <emitter name="Spray" texture="stock:textures/particles/splash-2x2.png" blend="alpha" duration="2" warm-up="2">
    <spawn rate="70"/>
    <lifetime seconds="0.55"/>
    <location-sphere radius="0.04" centre="-0.55 1.37 0"/>
    <velocity-cone speed="1.7 .. 2" angle="4" direction="1 0 0"/>
    <acceleration value="0 -9.8 0"/>
    <size value="0.2 .. 0.34"/>
    <size-over-life scale="0: 0.5; 1: 1.3"/>
    <rotation angle="-180 .. 180"/>
    <colour-over-life colour="0: 0.7 0.86 1 0; 0.6: 0.7 0.86 1 0.55; 1: 0.8 0.9 1 0.8"/>
    <kill-height height="0"/>
    <flipbook columns="2" rows="2" play="still" start="0 .. 4" blend="false"/>
  </emitter>
  <emitter name="Foam" texture="stock:textures/particles/splash-2x2.png" blend="alpha" softness="0.05" duration="2">
    <spawn-on-event event="landed" count="1 .. 2" inherit="0.04"/>
    <lifetime seconds="0.25 .. 0.5"/>
    <velocity-cone speed="1 .. 2.2" angle="70" inner-angle="30"/>
    <acceleration value="0 -6 0"/>
    <drag strength="1.5"/>
    <size value="0.25 .. 0.5"/>
    <size-over-life scale="0: 0.5; 1: 1.2"/>
    <rotation angle="-180 .. 180"/>
    <colour-over-life colour="0: 0.85 0.93 1 0.9; 0.6: 0.7 0.86 1 0.6; 1: 0.7 0.86 1 0"/>
    <flipbook columns="2" rows="2" play="still" start="0 .. 4" blend="false"/>
  </emitter>
  <emitter name="Drops" texture="stock:textures/particles/drop.png" blend="alpha" duration="2">
    <spawn-on-event event="landed" count="2 .. 3"/>
    <lifetime seconds="0.7"/>
    <location value="0 0.02 0"/>
    <velocity-cone speed="1 .. 2.9" angle="60" inner-angle="15" direction="0.2 1 0"/>
    <acceleration value="0 -9.8 0"/>
    <size value="0.01 .. 0.028"/>
    <colour value="0.75 0.9 1.1 1"/>
    <kill-height height="0"/>
    <sprite facing="velocity" stretch="0.008"/>
  </emitter>
</particles>
