<?xml version="1.0" encoding="UTF-8"?>
<!-- Mountains from a seed, covered by rules alone. Each layer lies over those before it. -->
<level version="1" view="-1300 480 300 0 300 900">
  <sky name="Sky" time="16"/>
  <terrain name="Mountains" shape="mountains" seed="3" size="4096" resolution="2049" lowest="0" highest="900" feature-size="1700">
    <terrain-layer name="Meadow" ground="grass"/>
    <terrain-layer name="Dry Grass" ground="dry-grass" rule="true" height-from="260" height-blend="130"/>
    <terrain-layer name="Scree" ground="gravel" rule="true" slope-from="27" height-from="250" height-blend="90"/>
    <terrain-layer name="Rock" ground="rock" repeat="9" roughness="0.8" rule="true" slope-from="36"/>
    <terrain-layer name="Snow" ground="snow" repeat="6" roughness="0.6" variation="0.05" rule="true" slope-to="47" height-from="390" height-blend="60"/>
  </terrain>
</level>
