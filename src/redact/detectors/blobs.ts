import { type Detector, masking } from '../detector.ts';
import { isPlain } from '../words.ts';

const isOpaque = (value: string): boolean => !isPlain(value) && !/^[0-9a-f-]+$/.test(value);

/** What no reader can check: pictures, and the model's sealed reasoning. */
export const blobDetectors: Detector[] = [
  masking('image', [';base64,'], /;base64,([A-Za-z0-9+/]{16}[A-Za-z0-9+/]*={0,2})/dy),
  // How PNG, JPEG, GIF, WebP and PDF files begin
  masking(
    'image',
    ['iVBORw0KGgo', '/9j/', 'R0lGOD', 'UklGR', 'JVBERi0'],
    /(?<![\w+/])(?:iVBORw0KGgo|\/9j\/|R0lGOD|UklGR|JVBERi0)[A-Za-z0-9+/]{16}[A-Za-z0-9+/]*={0,2}/y,
  ),
  masking('image', ['"data":', '"base64":'], /"\w+": ?"([A-Za-z0-9+/]{100}[A-Za-z0-9+/]*={0,2})(?="|$)/dy, isOpaque),
  masking(
    'signature',
    ['signature":', 'encrypted_content":'],
    /\w+": ?"([\w+/-]{16}[\w+/-]*={0,2})(?="|$)/dy,
    isOpaque,
  ),
];
