<project version="1">
  <entity-type name="pickup" label="Pickup" icon="coin" colour="#ffcc00" family="Loot" tip="Something to collect">
    <property name="worth" type="int" default="1" min="1" max="100" unit="gold"/>
    <property name="metal" type="choice" options="gold|silver"/>
    <property name="opens" type="entity" refers-to="region"/>
  </entity-type>
</project>
