<?xml version="1.0" encoding="UTF-8"?>
<!-- All sixteen layers. Twelve are one stock ground, tinted, which takes the memory of one. -->
<level version="1" view="250 150 550 -150 140 0">
  <sky name="Sky" time="16" north="205" clouds="0.25" distance-haze="1"/>
  <terrain name="Painted Hills" shape="mountains" seed="11" size="4096" resolution="2049" lowest="0" highest="420" feature-size="1100" roughness="0.3">
    <terrain-layer name="Dry Grass" ground="dry-grass"/>
    <terrain-layer name="Grass" ground="grass" rule="true" slope-to="14" cover="0.6"/>
    <terrain-layer name="Gravel" ground="gravel" rule="true" height-from="62" height-blend="12"/>
    <terrain-layer name="Rust" ground="dirt" tint="1.9 1.1 0.9" rule="true" height-from="72" height-blend="6"/>
    <terrain-layer name="Ochre" ground="dirt" tint="2.3 1.9 1.1" rule="true" height-from="94" height-blend="6"/>
    <terrain-layer name="Chalk" ground="dirt" tint="2.5 2.7 3.2" rule="true" height-from="108" height-blend="6"/>
    <terrain-layer name="Wine" ground="dirt" tint="1.5 0.9 1.1" rule="true" height-from="117" height-blend="6"/>
    <terrain-layer name="Jade" ground="dirt" tint="1.4 1.7 2.0" rule="true" height-from="137" height-blend="6"/>
    <terrain-layer name="Gold" ground="dirt" tint="2.4 1.9 1.0" rule="true" height-from="150" height-blend="6"/>
    <terrain-layer name="Brick" ground="dirt" tint="2.0 1.1 1.0" rule="true" height-from="172" height-blend="6"/>
    <terrain-layer name="Slate" ground="dirt" tint="1.3 1.3 1.9" rule="true" height-from="186" height-blend="6"/>
    <terrain-layer name="Cream" ground="dirt" tint="2.6 2.7 2.7" rule="true" height-from="195" height-blend="6"/>
    <terrain-layer name="Rose" ground="dirt" tint="2.2 1.4 1.5" rule="true" height-from="215" height-blend="6"/>
    <terrain-layer name="Sulphur" ground="dirt" tint="2.2 2.1 1.2" rule="true" height-from="228" height-blend="6"/>
    <terrain-layer name="Umber" ground="dirt" tint="1.4 1.0 0.9" rule="true" height-from="250" height-blend="6"/>
    <terrain-layer name="Rock" ground="rock" tint="1.3 1 0.85" repeat="9" rule="true" slope-from="50"/>
  </terrain>
</level>
