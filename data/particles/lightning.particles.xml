<?xml version="1.0" encoding="UTF-8"?>
<particles version="1" seed="12">
  <emitter name="Bolt" texture="stock:textures/particles/bolt.png" blend="additive" duration="0.9">
    <burst time="0" count="1"/>
    <lifetime seconds="0.6"/>
    <location value="-0.6 4 0 .. 0.6 4 0"/>
    <size value="0.26"/>
    <colour-over-life colour="0: 6 6 8 1; 0.15: 2 2 3.5 0.7; 0.25: 6 6 8 1; 0.45: 2 2 3.5 0.6; 0.55: 5 5 7 1; 1: 1 0.8 3 0"/>
    <beam target="0 0 0" segments="64" noise="0.4" frequency="3" flicker="7"/>
  </emitter>
  <emitter name="Forks" texture="stock:textures/particles/bolt.png" blend="additive" duration="0.9">
    <burst time="0" count="3" repeats="2" interval="0.15"/>
    <lifetime seconds="0.12 .. 0.22"/>
    <location-emitter emitter="Bolt"/>
    <size value="0.08 .. 0.15"/>
    <colour-over-life colour="0: 3 3 5 1; 1: 1 0.8 3 0.2"/>
    <beam target="-1.7 0.6 -1 .. 1.7 2.4 1" segments="40" noise="0.35" frequency="3" flicker="7" taper="1"/>
  </emitter>
  <emitter name="Crawlers" texture="stock:textures/particles/bolt.png" blend="additive" duration="0.9">
    <spawn rate="0: 50; 0.6: 30; 0.75: 0"/>
    <lifetime seconds="0.08 .. 0.2"/>
    <location value="0 0.06 0"/>
    <size value="0.06 .. 0.1"/>
    <colour value="1.5 1.8 4 1"/>
    <beam target="-1.1 0.05 -1.1 .. 1.1 0.2 1.1" segments="20" noise="0.14" frequency="3" flicker="20" taper="1"/>
  </emitter>
  <emitter name="Sparks" texture="stock:textures/particles/spark.png" blend="additive" duration="0.9">
    <burst time="0" count="28" repeats="2" interval="0.15"/>
    <lifetime seconds="0.3 .. 0.8"/>
    <location value="0 0.03 0"/>
    <velocity-cone speed="1.5 .. 4.5" angle="70"/>
    <acceleration value="0 -9.8 0"/>
    <drag strength="1.2"/>
    <size value="0.018 .. 0.035"/>
    <colour-over-life colour="0: 5 6 9 1; 0.4: 6 3.5 1.5 1; 1: 3 0.5 0.05 0"/>
    <collide-plane height="0" bounce="0.4" friction="0.3"/>
    <sprite facing="velocity" stretch="0.035"/>
  </emitter>
  <emitter name="Flash" texture="stock:textures/particles/flash.png" blend="additive" softness="0.25" duration="0.9">
    <burst time="0" count="1" repeats="2" interval="0.15"/>
    <lifetime seconds="0.28"/>
    <location value="0 0.25 0"/>
    <size value="1.6 .. 2.2"/>
    <rotation angle="-180 .. 180"/>
    <colour-over-life colour="0: 2.5 3 6 1; 1: 0.8 0.8 3 0"/>
    <light intensity="0.8" radius="7" limit="2"/>
  </emitter>
</particles>
