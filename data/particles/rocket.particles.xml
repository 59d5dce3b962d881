<?xml version="1.0" encoding="UTF-8"?>
<particles version="1" seed="4">
  <emitter name="Rocket" duration="0.5" loop="false">
    <burst time="0" count="1"/>
    <lifetime seconds="3"/>
    <location value="-4.6 0.3 0"/>
    <velocity value="3 6.2 0"/>
    <acceleration value="3 -9 0"/>
    <size value="0.9"/>
    <collide-plane height="0" response="die"/>
    <event on="collision" name="impact"/>
    <mesh file="stock:models/rocket.ply" facing="velocity"/>
  </emitter>
  <emitter name="Trail" texture="stock:textures/particles/smoke-4x4.png" blend="alpha" sort="newest-on-top" softness="0.15" duration="3" loop="false">
    <spawn rate="70"/>
    <lifetime seconds="1.3 .. 2.1"/>
    <location-emitter emitter="Rocket" inherit="-0.12"/>
    <velocity value="-0.25 -0.2 -0.25 .. 0.25 0.3 0.25"/>
    <curl-noise strength="0.8" scale="0.9" speed="0.3"/>
    <drag strength="2"/>
    <size value="0.8 .. 1.3"/>
    <size-over-life scale="0: 0.2; 0.2: 0.55 cubic; 1: 1.15"/>
    <rotation angle="-60 .. 60"/>
    <rotation-rate speed="-25 .. 25"/>
    <colour-over-life colour="0: 2.5 0.9 0.2 0; 0.04: 1.6 0.7 0.25 0.7; 0.14: 0.5 0.48 0.46 0.6; 1: 0.35 0.35 0.37 0"/>
    <flipbook columns="4" rows="4" blend="true"/>
  </emitter>
  <emitter name="Exhaust" texture="stock:textures/particles/glow.png" blend="additive" duration="3" loop="false">
    <spawn rate="260"/>
    <lifetime seconds="0.07 .. 0.14"/>
    <location-emitter emitter="Rocket" inherit="-0.15"/>
    <velocity value="-0.3 -0.3 -0.3 .. 0.3 0.3 0.3"/>
    <size value="0.45 .. 0.65"/>
    <size-over-life scale="0: 0.7; 0.3: 1; 1: 0.4"/>
    <colour-over-life colour="0: 3 2 1 1; 0.4: 3 1.1 0.2 0.8; 1: 1.5 0.2 0.02 0"/>
    <light intensity="0.4" radius="6" limit="1"/>
  </emitter>
  <emitter name="Smoke" texture="stock:textures/particles/smoke-4x4.png" blend="alpha" sort="depth" softness="0.5" duration="3" loop="false">
    <spawn-on-event event="impact" count="12"/>
    <lifetime seconds="1.7 .. 2.6"/>
    <location-sphere radius="0.5" centre="0 0.6 0"/>
    <velocity-cone speed="2 .. 7" angle="60"/>
    <acceleration value="0.3 1.6 0"/>
    <drag strength="2.8"/>
    <size value="1.8 .. 2.7"/>
    <size-over-life scale="0: 0.3; 0.2: 0.8 cubic; 1: 1.25"/>
    <rotation angle="-45 .. 45"/>
    <rotation-rate speed="-15 .. 15"/>
    <colour-over-life colour="0: 0.8 0.25 0.05 0; 0.12: 0.3 0.12 0.05 0.8; 0.3: 0.08 0.07 0.065 0.95; 0.7: 0.12 0.115 0.11 0.6; 1: 0.16 0.155 0.15 0"/>
    <flipbook columns="4" rows="4" blend="true"/>
  </emitter>
  <emitter name="Dust" texture="stock:textures/particles/smoke-4x4.png" blend="alpha" sort="depth" softness="0.3" duration="3" loop="false">
    <spawn-on-event event="impact" count="20"/>
    <lifetime seconds="0.9 .. 1.6"/>
    <location value="0 0.25 0"/>
    <velocity-cone speed="7 .. 11" angle="90" inner-angle="86"/>
    <drag strength="4"/>
    <size value="0.9 .. 1.5"/>
    <size-over-life scale="0: 0.3; 0.25: 0.85 cubic; 1: 1.25"/>
    <rotation angle="-45 .. 45"/>
    <colour-over-life colour="0: 1 0.45 0.15 0; 0.12: 0.5 0.27 0.13 0.45; 0.4: 0.2 0.165 0.14 0.35; 1: 0.2 0.18 0.16 0"/>
    <flipbook columns="4" rows="4" blend="true"/>
  </emitter>
  <emitter name="Fireball" texture="stock:textures/particles/fireball-4x4.png" blend="alpha" sort="depth" softness="0.4" duration="3" loop="false">
    <spawn-on-event event="impact" count="12"/>
    <lifetime seconds="0.55 .. 1.3"/>
    <location-sphere radius="0.3" centre="0 0.5 0"/>
    <velocity-cone speed="3 .. 9" angle="65"/>
    <acceleration value="0 3.5 0"/>
    <drag strength="5.5"/>
    <size value="1.6 .. 2.5"/>
    <size-over-life scale="0: 0.25; 0.15: 0.8 cubic; 1: 1.15"/>
    <rotation angle="-180 .. 180"/>
    <rotation-rate speed="-35 .. 35"/>
    <colour-over-life colour="0: 6 6 6 1; 0.2: 2.8 3 3 1; 0.65: 2 2.1 2.1 0.95; 1: 2 2 2 0"/>
    <flipbook columns="4" rows="4" blend="true"/>
  </emitter>
  <emitter name="Debris" duration="3" loop="false">
    <spawn-on-event event="impact" count="22"/>
    <lifetime seconds="2 .. 2.8"/>
    <location value="0 0.2 0"/>
    <velocity-cone speed="3.5 .. 8" angle="48" inner-angle="12"/>
    <acceleration value="0 -9.8 0"/>
    <drag strength="0.4"/>
    <size value="0.07 .. 0.22"/>
    <size-over-life scale="0: 1; 0.85: 1; 1: 0"/>
    <rotation angle="-180 .. 180"/>
    <rotation-rate speed="-420 .. 420"/>
    <colour value="0.07 0.06 0.05 1 .. 0.22 0.18 0.15 1"/>
    <collide-plane height="0" bounce="0.3" friction="0.5" radius="0.05"/>
    <mesh file="stock:models/rock.ply"/>
  </emitter>
  <emitter name="Sparks" texture="stock:textures/particles/spark.png" blend="additive" duration="3" loop="false">
    <spawn-on-event event="impact" count="70"/>
    <lifetime seconds="0.6 .. 1.7"/>
    <location value="0 0.3 0"/>
    <velocity-cone speed="4 .. 10.5" angle="75"/>
    <acceleration value="0 -9.8 0"/>
    <drag strength="1.6"/>
    <size value="0.035 .. 0.07"/>
    <colour-over-life colour="0: 9 6 3 1; 0.4: 7 2.2 0.35 1; 1: 3 0.4 0.03 1"/>
    <collide-plane height="0" bounce="0.45" friction="0.2" radius="0.02"/>
    <event on="death" name="burnt-out"/>
    <sprite facing="velocity" stretch="0.04"/>
  </emitter>
  <emitter name="Puffs" texture="stock:textures/particles/smoke-4x4.png" blend="alpha" duration="3" loop="false">
    <spawn-on-event event="burnt-out" count="1"/>
    <lifetime seconds="0.5 .. 0.9"/>
    <velocity value="-0.1 0.2 -0.1 .. 0.1 0.5 0.1"/>
    <size value="0.35 .. 0.6"/>
    <size-over-life scale="0: 0.2; 0.3: 0.75 cubic; 1: 1.1"/>
    <rotation angle="-60 .. 60"/>
    <colour-over-life colour="0: 2 0.6 0.1 0.8; 0.2: 0.25 0.22 0.2 0.4; 1: 0.3 0.3 0.3 0"/>
    <flipbook columns="4" rows="4" blend="true"/>
  </emitter>
  <emitter name="Shockwave" texture="stock:textures/particles/ring.png" blend="additive" duration="3" loop="false">
    <spawn-on-event event="impact" count="1"/>
    <lifetime seconds="0.35"/>
    <location value="0 0.03 0"/>
    <size value="8"/>
    <size-over-life scale="0: 0.1; 0.35: 0.68 cubic; 1: 1"/>
    <colour-over-life colour="0: 2.5 1.5 0.8 0.8; 1: 0.8 0.3 0.1 0"/>
    <sprite facing="fixed" axis="0 1 0"/>
  </emitter>
  <emitter name="Flash" texture="stock:textures/particles/flash.png" blend="additive" softness="0.6" duration="3" loop="false">
    <spawn-on-event event="impact" count="1"/>
    <lifetime seconds="0.7"/>
    <location value="0 0.9 0"/>
    <size value="7"/>
    <size-over-life scale="0: 0.6; 0.08: 1; 0.3: 0.5; 1: 0.1"/>
    <rotation angle="-180 .. 180"/>
    <colour-over-life colour="0: 8 6 4 1; 0.18: 3 1.1 0.25 0.4; 1: 1.5 0.3 0.04 0"/>
    <light intensity="7" radius="12"/>
  </emitter>
</particles>
