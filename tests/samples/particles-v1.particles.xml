<?xml version="1.0" encoding="UTF-8"?>
<particles version="1" seed="0" step-rate="60" view="three-quarter">
  <parameter name="Wind" value="2 0 0"/>
  <emitter id="5f3a9c01" name="Forms" loop="false" texture="stock:textures/particles/smoke-4x4.png" blend="alpha">
    <burst count="100"/>
    <lifetime seconds="3 .. 4"/>
    <velocity value="0 3 0"/>
    <acceleration value="$Wind"/>
    <size-over-life scale="0: 0 .. 1; 1: 2 .. 3"/>
    <colour-over-life colour="0: 4 2 0.5 1 constant; 0.5: 1 1 1 1 cubic in 0 0 0 0 out -1 -1 -1 0; 1: 1 0 0 0"/>
    <event on="spawn" name="event"/>
  </emitter>
  <!-- From here on, every property has its default, which is what a file that leaves it out means. -->
  <emitter name="spawn" enabled="true" blend="material" sort="none" softness="0" duration="2" loop="true" loops="0" delay="0" warm-up="0" space="world" capacity="0"><lifetime/><spawn rate="20" enabled="true"/></emitter>
  <emitter name="burst"><lifetime/><burst count="30" time="0" repeats="0" interval="0.1" enabled="true"/></emitter>
  <emitter name="spawn-distance"><lifetime/><spawn-distance rate="10" enabled="true"/></emitter>
  <emitter name="spawn-on-event"><lifetime/><spawn-on-event event="event" count="1" chance="1" inherit="0" enabled="true"/></emitter>
  <emitter name="lifetime"><lifetime/><lifetime seconds="1" enabled="true"/></emitter>
  <emitter name="lod"><lifetime/><lod distance="30" spawn="0.5" size="1" enabled="true"/></emitter>
  <emitter name="location"><lifetime/><location value="0 1 0" enabled="true"/></emitter>
  <emitter name="location-box"><lifetime/><location-box size="1 1 1" centre="0 0 0" surface="false" enabled="true"/></emitter>
  <emitter name="location-sphere"><lifetime/><location-sphere radius="0.5" centre="0 0 0" surface="false" hemisphere="false" enabled="true"/></emitter>
  <emitter name="location-cylinder"><lifetime/><location-cylinder radius="0.5" height="1" centre="0 0 0" axis="0 1 0" surface="false" enabled="true"/></emitter>
  <emitter name="location-cone"><lifetime/><location-cone radius="0.5" height="1" centre="0 0 0" axis="0 1 0" surface="false" enabled="true"/></emitter>
  <emitter name="location-ring"><lifetime/><location-ring radius="1" width="0" arc="360" points="0" centre="0 0 0" axis="0 1 0" enabled="true"/></emitter>
  <emitter name="location-mesh"><lifetime/><location-mesh shape="torus" scale="1" centre="0 0 0" speed="0" enabled="true"/></emitter>
  <emitter name="location-emitter"><lifetime/><location-emitter emitter="Forms" pick="in-turn" inherit="0" enabled="true"/></emitter>
  <emitter name="velocity"><lifetime/><velocity value="-0.5 1.5 -0.5 .. 0.5 2.5 0.5" enabled="true"/></emitter>
  <emitter name="velocity-cone"><lifetime/><velocity-cone speed="2 .. 3" angle="25" inner-angle="0" direction="0 1 0" flat="false" enabled="true"/></emitter>
  <emitter name="velocity-radial"><lifetime/><velocity-radial speed="1.5 .. 2.5" centre="0 0 0" enabled="true"/></emitter>
  <emitter name="velocity-inherit"><lifetime/><velocity-inherit share="0.5" enabled="true"/></emitter>
  <emitter name="velocity-over-life"><lifetime/><velocity-over-life scale="1" value="0 0 0" enabled="true"/></emitter>
  <emitter name="velocity-limit"><lifetime/><velocity-limit speed="1.5" enabled="true"/></emitter>
  <emitter name="acceleration"><lifetime/><acceleration value="0 -9.8 0" enabled="true"/></emitter>
  <emitter name="drag"><lifetime/><drag strength="1" enabled="true"/></emitter>
  <emitter name="orbit"><lifetime/><orbit radius="0.5" speed="270" phase="0 .. 360" axis="0 1 0" spiral="false" end-radius="0" enabled="true"/></emitter>
  <emitter name="vortex"><lifetime/><vortex strength="3" pull="4" centre="0 0 0" axis="0 1 0" radius="0" enabled="true"/></emitter>
  <emitter name="curl-noise"><lifetime/><curl-noise strength="4" scale="1" speed="0.5" octaves="1" acts-as="force" enabled="true"/></emitter>
  <emitter name="attract-point"><lifetime/><attract-point strength="5" centre="0 0 0" radius="0" kill-radius="0" enabled="true"/></emitter>
  <emitter name="attract-line"><lifetime/><attract-line strength="5" start="-1 1 0" end="1 1 0" radius="0" enabled="true"/></emitter>
  <emitter name="attract-emitter"><lifetime/><attract-emitter emitter="Forms" strength="5" radius="0" kill-radius="0" enabled="true"/></emitter>
  <emitter name="size"><lifetime/><size value="0.15 .. 0.35" enabled="true"/></emitter>
  <emitter name="size-over-life"><lifetime/><size-over-life scale="0: 1; 1: 0" enabled="true"/></emitter>
  <emitter name="size-by-speed"><lifetime/><size-by-speed fast-scale="2" slow-scale="0.5" fast="5" slow="0" enabled="true"/></emitter>
  <emitter name="rotation"><lifetime/><rotation angle="0 .. 360" enabled="true"/></emitter>
  <emitter name="rotation-rate"><lifetime/><rotation-rate speed="-120 .. 120" per="second" enabled="true"/></emitter>
  <emitter name="colour"><lifetime/><colour value="1 0.55 0.2 1" enabled="true"/></emitter>
  <emitter name="colour-over-life"><lifetime/><colour-over-life colour="0: 1 1 1 1; 1: 1 1 1 0" enabled="true"/></emitter>
  <emitter name="collide-plane"><lifetime/><collide-plane bounce="0.5" friction="0" radius="0" response="bounce" bounces="0" stops-spin="true" height="0" normal="0 1 0" enabled="true"/></emitter>
  <emitter name="collide-world"><lifetime/><collide-world bounce="0.5" friction="0" radius="0" response="bounce" bounces="0" stops-spin="true" enabled="true"/></emitter>
  <emitter name="kill-box"><lifetime/><kill-box size="3 3 3" centre="0 0 0" side="outside" enabled="true"/></emitter>
  <emitter name="kill-height"><lifetime/><kill-height height="0" side="below" enabled="true"/></emitter>
  <emitter name="event"><lifetime/><event name="event" on="death" chance="1" enabled="true"/></emitter>
  <emitter name="sprite"><lifetime/><sprite facing="camera" axis="0 1 0" aspect="1" stretch="0" pivot="0 0" enabled="true"/></emitter>
  <emitter name="mesh"><lifetime/><mesh shape="rock" facing="tumble" axis="0 1 0" enabled="true"/></emitter>
  <emitter name="ribbon"><lifetime/><ribbon tile="0" smoothing="6" attached="true" enabled="true"/></emitter>
  <emitter name="beam"><lifetime/><beam target="0 3 0" segments="48" noise="0.3" frequency="4" flicker="12" taper="0" tile="0" enabled="true"/></emitter>
  <emitter name="flipbook"><lifetime/><flipbook columns="4" rows="4" frames="0" play="life" rate="24" cycles="1" start="0" blend="true" enabled="true"/></emitter>
  <emitter name="camera-offset"><lifetime/><camera-offset distance="0.5" enabled="true"/></emitter>
  <emitter name="custom"><lifetime/><custom value="0 0 0 0" enabled="true"/></emitter>
  <emitter name="custom-over-life"><lifetime/><custom-over-life value="0: 0 0 0 0; 1: 1 0 0 0" enabled="true"/></emitter>
  <emitter name="light"><lifetime/><light intensity="2" radius="5" limit="2" enabled="true"/></emitter>
</particles>
