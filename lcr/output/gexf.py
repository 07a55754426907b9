"""The network for Gephi."""

import networkx as nx
from lxml import etree


def gexf(graph: "nx.Graph[int]") -> str:
    root = etree.fromstring("\n".join(nx.generate_gexf(graph)))
    # networkx names the graph, which GEXF's schema does not allow.
    root.find("{*}graph").attrib.pop("name", None)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{etree.tostring(root, encoding="unicode")}\n'
