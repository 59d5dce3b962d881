<?xml version="1.0" encoding="UTF-8"?>
<!-- Sunrise from a summit. Mist fills the valleys, and haze parts each ridge from the next. -->
<level version="1" view="-3300 900 900 0 620 0">
  <sky name="Sky" time="6.45" north="178" clouds="0.4" mist="12" mist-height="85" distance-haze="2.5"/>
  <terrain name="Mountains" shape="mountains" seed="8" size="12000" resolution="2049" lowest="0" highest="1200" feature-size="2400">
    <terrain-layer name="Meadow" ground="grass"/>
    <terrain-layer name="Rock" ground="rock" repeat="12" rule="true" slope-from="33"/>
    <terrain-layer name="Snow" ground="snow" repeat="6" rule="true" slope-to="42" height-from="620" height-blend="80"/>
  </terrain>
</level>
