<?xml version="1.0" encoding="UTF-8"?>
<particles version="1" seed="10">
  <emitter name="Jet" texture="stock:textures/particles/splash-2x2.png" blend="alpha" duration="2">
    <spawn rate="50"/>
    <lifetime seconds="0.75"/>
    <velocity-cone speed="4.2 .. 4.9" angle="5"/>
    <acceleration value="0 -9.8 0"/>
    <size value="0.25 .. 0.4"/>
    <size-over-life scale="0: 0.4; 1: 1.4"/>
    <rotation angle="-180 .. 180"/>
    <colour-over-life colour="0: 0.9 1 1.1 0.9; 0.7: 0.9 1 1.1 0.7; 1: 0.9 1 1.1 0"/>
    <flipbook columns="2" rows="2" play="still" start="0 .. 4" blend="false"/>
  </emitter>
  <emitter name="Drops" texture="stock:textures/particles/drop.png" blend="alpha" duration="2">
    <spawn rate="260"/>
    <lifetime seconds="1.5"/>
    <velocity-cone speed="3.9 .. 4.4" angle="24" inner-angle="17"/>
    <acceleration value="0 -9.8 0"/>
    <size value="0.025 .. 0.05"/>
    <colour value="0.9 1.05 1.2 0.85"/>
    <collide-world response="die"/>
    <event on="collision" name="landed"/>
    <sprite facing="velocity" stretch="0.035"/>
  </emitter>
  <emitter name="Ripples" texture="stock:textures/particles/ring.png" blend="alpha" duration="2">
    <spawn-on-event event="landed" count="1" chance="0.12"/>
    <lifetime seconds="0.5 .. 0.8"/>
    <location value="0 0.01 0"/>
    <size value="0.5 .. 0.8"/>
    <size-over-life scale="0: 0.2; 1: 1"/>
    <colour-over-life colour="0: 0.9 1 1.1 0.9; 1: 0.7 0.9 1 0"/>
    <sprite facing="fixed" axis="0 1 0"/>
  </emitter>
</particles>
