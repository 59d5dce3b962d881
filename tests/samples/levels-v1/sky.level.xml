<?xml version="1.0" encoding="UTF-8"?>
<level version="1">
  <sky name="Spare" enabled="false" time="3"/>
  <sky name="Sky" time="17.5" day-length="20" clouds="0.5" haziness="2" distance-haze="3" mist="0.25" mist-height="12"
       north="90" latitude="-40" season="0.5" moonlight="1.5" ground="0.1 0.2 0.3"/>
</level>
