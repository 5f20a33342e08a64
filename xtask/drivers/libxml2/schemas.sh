cat >order.xsd <<'END'
<schema xmlns="http://www.w3.org/2001/XMLSchema">
  <element name="order">
    <complexType>
      <sequence>
        <element name="item" maxOccurs="3">
          <complexType><simpleContent><extension base="decimal">
            <attribute name="code" use="required">
              <simpleType><restriction base="token"><pattern value="[A-Z]{2}-\d+"/></restriction></simpleType>
            </attribute>
          </extension></simpleContent></complexType>
        </element>
        <choice><element name="due" type="date"/><element name="within" type="duration"/></choice>
      </sequence>
    </complexType>
    <unique name="codes"><selector xpath="item"/><field xpath="@code"/></unique>
  </element>
</schema>
END
cat >order.rng <<'END'
<element name="order" xmlns="http://relaxng.org/ns/structure/1.0"
         datatypeLibrary="http://www.w3.org/2001/XMLSchema-datatypes">
  <interleave>
    <oneOrMore><element name="item"><attribute name="code"/><data type="decimal"/></element></oneOrMore>
    <optional><element name="due"><data type="date"/></element></optional>
  </interleave>
</element>
END
echo '<order><item code="AB-1">2.5</item><item code="CD-22">7</item><due>2024-02-29</due></order>' >good.xml
echo '<order><item code="AB-1">x</item><item code="AB-1">1</item><item code="b">1</item><within>P1X</within></order>' >bad.xml
for reader in --noout --stream; do
    outcome $reader --schema order.xsd good.xml bad.xml
    outcome $reader --relaxng order.rng good.xml bad.xml
done
echo '<all xmlns:i="http://www.w3.org/2001/XInclude"><i:include href="good.xml" xpointer="xpointer(//item[2])"/></all>' |
    outcome --xinclude -
