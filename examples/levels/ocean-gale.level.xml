<level version="1" view="0 260 620 0 0 0">
  <sky name="Sky" time="14.5"/>
  <ocean name="Sea" wind-speed="6" fetch="12"/>
  <terrain name="Island" shape="island" seed="4" size="700" resolution="513" lowest="-22" highest="80" feature-size="220"/>
</level>
