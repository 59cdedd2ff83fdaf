FROM python:3.11-slim

# For a far smaller image with no GPU libraries, pass the address of PyTorch's index of CPU builds.
ARG TORCH_INDEX=""
WORKDIR /source
COPY constraints.txt requirements.txt ./
RUN pip install --no-cache-dir -c constraints.txt ${TORCH_INDEX:+--index-url $TORCH_INDEX} torch \
    && pip install --no-cache-dir -c constraints.txt -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --create-home goldloop \
    && install -d -o goldloop -m 700 /data

USER goldloop
WORKDIR /home/goldloop
ENV GOLDLOOP_HOME=/data HF_HOME=/data/encoders
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["goldloop"]
CMD ["serve", "--host", "0.0.0.0"]
