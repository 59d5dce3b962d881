<?xml version="1.0" encoding="UTF-8"?>
<!-- Strata stay level and unstretched on cliffs that face any way. -->
<level version="1" view="-300 70 480 0 45 130">
  <sky name="Sky" time="16.4" clouds="0.2" ground="0.4 0.25 0.14"/>
  <terrain name="Mesas" shape="mesas" seed="5" size="3072" resolution="2049" lowest="0" highest="200" feature-size="600">
    <terrain-layer name="Sand" ground="sand" tint="0.95 0.72 0.56"/>
    <terrain-layer name="Scrub" ground="dry-grass" tint="1.1 0.9 0.9" rule="true" cover="0.3"/>
    <terrain-layer name="Talus" ground="gravel" tint="1.55 0.92 0.58" rule="true" slope-from="16"/>
    <terrain-layer name="Cliff" ground="cliff" repeat="14" rule="true" slope-from="40"/>
  </terrain>
</level>
