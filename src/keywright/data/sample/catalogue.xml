<?xml version="1.0" encoding="UTF-8"?>
<collection xmlns="http://www.loc.gov/MARC21/slim">
  <record>
    <leader>00000nam a2200000 i 4500</leader>
    <controlfield tag="001">sample-1</controlfield>
    <datafield tag="245" ind1="0" ind2="0">
      <subfield code="a">Central banks and inflation</subfield>
    </datafield>
    <datafield tag="520" ind1=" " ind2=" ">
      <subfield code="a">How central banks set interest rates to keep inflation low, and what happens when they fail.</subfield>
    </datafield>
    <datafield tag="650" ind1=" " ind2="7">
      <subfield code="a">Central banks</subfield>
      <subfield code="2">local</subfield>
      <subfield code="0">https://example.org/subjects/central-banks</subfield>
    </datafield>
    <datafield tag="650" ind1=" " ind2="7">
      <subfield code="a">Inflation</subfield>
      <subfield code="2">local</subfield>
      <subfield code="0">https://example.org/subjects/inflation</subfield>
    </datafield>
  </record>
  <record>
    <leader>00000nam a2200000 i 4500</leader>
    <controlfield tag="001">sample-2</controlfield>
    <datafield tag="245" ind1="0" ind2="0">
      <subfield code="a">Mindestlohn und Armut</subfield>
    </datafield>
    <datafield tag="520" ind1=" " ind2=" ">
      <subfield code="a">Ob Mindestlöhne die Armut verringern, ist umstritten. Der Band vergleicht den Mindestlohn in zwölf Ländern.</subfield>
    </datafield>
  </record>
  <record>
    <leader>00000nam a2200000 i 4500</leader>
    <controlfield tag="001">sample-3</controlfield>
    <datafield tag="245" ind1="0" ind2="0">
      <subfield code="a">Mercury in fish</subfield>
    </datafield>
    <datafield tag="520" ind1=" " ind2=" ">
      <subfield code="a">Mercury and cadmium build up in rivers. A guide to heavy metals in the food that we eat.</subfield>
    </datafield>
  </record>
  <record>
    <leader>00000nam a2200000 i 4500</leader>
    <controlfield tag="001">sample-4</controlfield>
    <datafield tag="245" ind1="0" ind2="0">
      <subfield code="a">水星的轨道</subfield>
    </datafield>
    <datafield tag="520" ind1=" " ind2=" ">
      <subfield code="a">水星是离太阳最近的行星。本书介绍水星的轨道，以及历次探测的发现。</subfield>
    </datafield>
  </record>
</collection>
