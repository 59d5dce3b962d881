<?xml version="1.0" encoding="UTF-8"?>
<!-- Over two hundred lamps. Change the way of the lighting: the picture stays the same. -->
<level version="1" view="1.5 4.2 15.5 0 0.6 2">
  <sun name="Moon" heading="20" elevation="14" intensity="0" shadows="false"/>
  <lighting name="Lighting" way="tiled" environment="stock:environments/night.env" environment-strength="0.35"/>
  <post name="Bloom" effect="stock:effects/post/bloom.fx">
    <param name="Amount" value="0.45"/>
    <param name="Spread" value="0.25"/>
  </post>
  <box name="Floor" position="0 -0.5 0" size="200 1 200" material="art/wet-floor.material.xml"/>
  <group name="Great lantern" position="0 1.5 0">
    <light colour="1 0.5 0.16" intensity="16" range="19" shadows="true"/>
    <sphere radius="1.25" material="../effects/lantern.fx"/>
  </group>
  <group name="Spiral">
    <prefab file="art/spiral-arm.level.xml" rotation="0 0 0"/>
    <prefab file="art/spiral-arm.level.xml" rotation="0 18 0"/>
    <prefab file="art/spiral-arm.level.xml" rotation="0 36 0"/>
    <prefab file="art/spiral-arm.level.xml" rotation="0 54 0"/>
    <prefab file="art/spiral-arm.level.xml" rotation="0 72 0"/>
    <prefab file="art/spiral-arm.level.xml" rotation="0 90 0"/>
    <prefab file="art/spiral-arm.level.xml" rotation="0 108 0"/>
    <prefab file="art/spiral-arm.level.xml" rotation="0 126 0"/>
    <prefab file="art/spiral-arm.level.xml" rotation="0 144 0"/>
    <prefab file="art/spiral-arm.level.xml" rotation="0 162 0"/>
    <prefab file="art/spiral-arm.level.xml" rotation="0 180 0"/>
    <prefab file="art/spiral-arm.level.xml" rotation="0 198 0"/>
    <prefab file="art/spiral-arm.level.xml" rotation="0 216 0"/>
    <prefab file="art/spiral-arm.level.xml" rotation="0 234 0"/>
    <prefab file="art/spiral-arm.level.xml" rotation="0 252 0"/>
    <prefab file="art/spiral-arm.level.xml" rotation="0 270 0"/>
    <prefab file="art/spiral-arm.level.xml" rotation="0 288 0"/>
    <prefab file="art/spiral-arm.level.xml" rotation="0 306 0"/>
    <prefab file="art/spiral-arm.level.xml" rotation="0 324 0"/>
    <prefab file="art/spiral-arm.level.xml" rotation="0 342 0"/>
  </group>
</level>
