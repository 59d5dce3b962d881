<?xml version="1.0" encoding="UTF-8"?>
<particles version="1" seed="3">
  <emitter name="Sheets" material="burning-paper.material.xml" blend="opaque" duration="4" warm-up="4">
    <spawn rate="7"/>
    <lifetime seconds="2.6 .. 3.4"/>
    <location-cylinder radius="0.7" height="0.1" centre="0 0.3 0"/>
    <velocity-cone speed="0.4 .. 0.7" angle="40"/>
    <acceleration value="0 0.25 0"/>
    <curl-noise strength="0.4" scale="1.4" speed="0.3"/>
    <drag strength="0.4"/>
    <size value="0.35 .. 0.55"/>
    <rotation angle="0 .. 360"/>
    <rotation-rate speed="-50 .. 50"/>
    <colour-over-life colour="0: 0.62 0.54 0.4 1; 1: 0.3 0.16 0.06 1"/>
    <size-over-life scale="0: 0; 0.08: 1; 1: 1"/>
  </emitter>
</particles>
