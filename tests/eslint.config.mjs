// Run from the project's root, so that the exported module is linted too.
import js from '@eslint/js';
import globals from 'globals';

export default [js.configs.recommended, { languageOptions: { globals: { ...globals.browser, ...globals.node } } }];
