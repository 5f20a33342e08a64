<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE shelf [
  <!ELEMENT shelf (book+, note?)>
  <!ATTLIST shelf xmlns:x CDATA #IMPLIED>
  <!ELEMENT book (title, author*, price)>
  <!ATTLIST book id ID #REQUIRED after IDREF #IMPLIED cover (soft | hard) "soft" x:rank CDATA #IMPLIED>
  <!ELEMENT title (#PCDATA | em)*>
  <!ELEMENT em (#PCDATA)>
  <!ELEMENT author (#PCDATA)>
  <!ELEMENT price (#PCDATA)>
  <!ELEMENT note ANY>
  <!NOTATION png SYSTEM "viewer">
  <!ENTITY press "The <em>Small</em> Press">
]>
<?sort by="title"?>
<shelf xmlns:x="urn:example:ranks">
  <!-- Not in order. -->
  <book id="b1" cover="hard" x:rank="2"><title>Rivers &amp; Roads</title><author>Zoë</author><price>12.50</price></book>
  <book id="b2" after="b1"><title>&press; &#x2014; a history</title><author>Ann</author><author>Bo</author><price>7</price></book>
  <book id="b3"><title><![CDATA[1 < 2]]></title><price>0.99</price></book>
  <note>Signed: 署名</note>
</shelf>
