/* Stands in for ffmpeg on Windows, which Debian has no build of. It copies its input to the file that it is to write.
 */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <string.h>

int main(int count, char** words) {
  if (strncmp(words[count - 1], "file:", 5) != 0) return 0;
  FILE* out = fopen(words[count - 1] + 5, "wb");
  if (out == NULL) return 1;
  _setmode(_fileno(stdin), _O_BINARY);
  for (int byte = getchar(); byte != EOF; byte = getchar()) putc(byte, out);
  return fclose(out);
}
