<?xml version="1.0" encoding="UTF-8"?>
<particles version="1">
  <emitter name="Emitter" blend="additive">
    <spawn rate="40"/>
    <lifetime seconds="1.5 .. 2"/>
    <velocity-cone speed="1 .. 1.5" angle="20"/>
    <size value="0.2 .. 0.3"/>
    <colour-over-life colour="0: 1 1 1 1; 0.4: 0.3 0.6 1 1; 1: 0.1 0.2 1 0"/>
  </emitter>
</particles>
