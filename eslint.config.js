import js from '@eslint/js';
import globals from 'globals';
import ts from 'typescript-eslint';

const UNPORTABLE = [
  'pow',
  'exp',
  'expm1',
  'log',
  'log1p',
  'log2',
  'log10',
  'sin',
  'cos',
  'tan',
  'asin',
  'acos',
  'atan',
  'atan2',
  'sinh',
  'cosh',
  'tanh',
  'cbrt',
  'hypot',
];
const PORTABLE = 'Its last bits differ between engines. Use kernel/maths.ts.';
const PURE = 'A run is a pure function of scenario and seed.';

export default ts.config(
  { ignores: ['dist', 'results'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { curly: ['error', 'multi-line'] } },
  {
    files: ['src/**/*.ts'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      eqeqeq: 'error',
    },
  },
  {
    files: ['src/**/*.ts'],
    ignores: ['src/node/**', 'src/cli/**', 'src/ui/page/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...UNPORTABLE.map((property) => ({ object: 'Math', property, message: PORTABLE })),
        { object: 'Math', property: 'random', message: PURE },
      ],
      'no-restricted-syntax': ['error', { selector: '[operator=/^\\*\\*=?$/]', message: PORTABLE }],
      'no-restricted-globals': [
        'error',
        ...['Date', 'performance', 'process', 'Buffer', 'console'].map((name) => ({
          name,
          message: PURE,
        })),
      ],
    },
  },
);
