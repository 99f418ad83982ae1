"""Draws the sample project. From the assets folder: python3 -m generator sample"""
