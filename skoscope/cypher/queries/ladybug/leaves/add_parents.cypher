COPY Parent FROM $rows
