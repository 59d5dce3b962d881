<?xml version="1.0" encoding="UTF-8"?>
<particles version="1" seed="3">
  <emitter name="Flames" texture="stock:textures/particles/flame-4x4.png" blend="additive" duration="1">
    <spawn rate="18"/>
    <lifetime seconds="0.45 .. 0.7"/>
    <location-sphere radius="0.04" centre="0 0.12 0"/>
    <velocity value="-0.05 0.2 -0.05 .. 0.05 0.4 0.05"/>
    <acceleration value="0 1.3 0"/>
    <size value="0.5 .. 0.7"/>
    <size-over-life scale="0: 0.7; 0.3: 1; 1: 0.6"/>
    <rotation angle="-14 .. 14"/>
    <colour-over-life colour="0: 1.6 1.3 1.2 0; 0.2: 1.8 1.2 0.9 0.9; 0.7: 1.6 0.9 0.5 0.7; 1: 1 0.4 0.2 0"/>
    <flipbook columns="4" rows="4"/>
  </emitter>
  <emitter name="Embers" texture="stock:textures/particles/spark.png" blend="additive" duration="1">
    <spawn rate="6"/>
    <lifetime seconds="0.6 .. 1.1"/>
    <velocity-cone speed="0.6 .. 1.3" angle="25"/>
    <size value="0.02 .. 0.035"/>
    <colour-over-life colour="0: 9 4 1 1; 0.6: 6 1.2 0.15 1; 1: 2 0.15 0.02 0"/>
    <sprite facing="velocity" stretch="0.03"/>
  </emitter>
</particles>
