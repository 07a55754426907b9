<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>
<head>SCÈNE PREMIÈRE</head>
<sp who="#lise"><speaker>LISE.</speaker><p>Je veux passer la rivière.</p></sp>
<sp who="#gaspard"><speaker>GASPARD.</speaker><p>Je n'ai plus ma barque.</p></sp>
<sp who="#lise"><speaker>LISE.</speaker><p>Je vous paierai bien.</p></sp>
<sp who="#gaspard"><speaker>GASPARD.</speaker><p>Alors je la retrouverai.</p></sp>
</body></text></TEI>
