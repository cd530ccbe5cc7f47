<Weavers>
  <PropertyChanged />
</Weavers>
