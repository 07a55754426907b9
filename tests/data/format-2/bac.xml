<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader><fileDesc><titleStmt><title>Le Bac</title></titleStmt></fileDesc></teiHeader>
<text><body>
<div type="scene"><head>Scène I</head>
<sp who="#lise"><speaker>LISE</speaker><p>Gaspard, je veux passer la rivière. Mon père m'attend.<note>Il est meunier.</note></p></sp>
<sp who="#gaspard"><speaker>GASPARD</speaker><p>Vous êtes pressée, Lise. <stage>Il détache la barque.</stage> Je vous mène.</p></sp>
</div>
<div type="scene"><head>Scène II</head>
<sp who="#lise"><speaker>LISE</speaker><p>Merci, Gaspard. Je dirai à mon père que vous êtes un brave homme.</p></sp>
</div>
</body></text>
</TEI>
