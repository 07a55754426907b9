<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>
<p>Le train partait à six heures. Lucien attendait sa sœur sur le quai.</p>
<p>— Tu es en retard, dit Lucien.</p>
<p>— J'ai perdu mon billet, répondit Berthe.</p>
<p>— Je t'en achèterai un autre, reprit Lucien.</p>
<p>— Je te le rendrai, dit Berthe.</p>
<p>Berthe monta la première, et Lucien la suivit.</p>
</body></text></TEI>
