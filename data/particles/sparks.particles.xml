<?xml version="1.0" encoding="UTF-8"?>
<particles version="1" seed="2">
  <parameter name="Rate" value="260"/>
  <emitter name="Sparks" texture="stock:textures/particles/spark.png" blend="additive" duration="2" warm-up="1.5">
    <spawn rate="$Rate"/>
    <lifetime seconds="0.4 .. 1.3"/>
    <location value="-1.2 0.8 0"/>
    <velocity-cone speed="1.2 .. 4.2" angle="24" direction="1 0.6 0"/>
    <acceleration value="0 -9.8 0"/>
    <drag strength="0.5 .. 1.4"/>
    <size value="0.014 .. 0.028"/>
    <colour-over-life colour="0: 8 6 3.5 1; 0.3: 7 2.6 0.5 1; 0.8: 4 0.7 0.06 1; 1: 1.5 0.1 0.01 0"/>
    <collide-plane height="0" bounce="0.25 .. 0.55" friction="0.25" radius="0.01"/>
    <event on="collision" name="shatter" chance="0.12"/>
    <sprite facing="velocity" stretch="0.045"/>
  </emitter>
  <emitter name="Splinters" texture="stock:textures/particles/spark.png" blend="additive" duration="2">
    <spawn-on-event event="shatter" count="3 .. 5" inherit="0.3"/>
    <lifetime seconds="0.12 .. 0.35"/>
    <velocity-cone speed="0.8 .. 2.2" angle="70"/>
    <acceleration value="0 -9.8 0"/>
    <size value="0.008 .. 0.016"/>
    <colour-over-life colour="0: 8 4.5 1.5 1; 1: 3 0.4 0.03 0"/>
    <sprite facing="velocity" stretch="0.035"/>
  </emitter>
  <emitter name="Contact" texture="stock:textures/particles/flash.png" blend="additive" duration="2" warm-up="0.2">
    <spawn rate="30"/>
    <lifetime seconds="0.05 .. 0.1"/>
    <location value="-1.2 0.8 0"/>
    <size value="0.3 .. 0.65"/>
    <rotation angle="-180 .. 180"/>
    <colour-over-life colour="0: 3 1.6 0.6 1; 1: 2 0.8 0.2 0"/>
    <light intensity="0.15" radius="4" limit="2"/>
  </emitter>
</particles>
